"""The cube as a KPuzzle definition, for a peer to read."""

from typing import Any

# The faces of each slot, with those of a corner in clockwise order.
SLOTS = {
    "CORNERS": "URF UFL ULB UBR DFR DLF DBL DRB",
    "EDGES": "UR UF UL UB DR DF DL DB FR FL BL BR",
}
# A turn of each face takes each of its neighbours to the next.
NEIGHBOURS = {"U": "FLBR", "D": "FRBL", "R": "FUBD", "L": "FDBU", "F": "URDL", "B": "ULDR"}


def turn(face: str, slots: list[str]) -> dict[str, list[int]]:
    ring = NEIGHBOURS[face]
    permutation, orientations = list(range(len(slots))), [0] * len(slots)
    for source, slot in enumerate(slots):
        if face in slot:
            image = slot.translate(str.maketrans(ring, ring[1:] + ring[0]))
            target = [set(other) for other in slots].index(set(image))
            permutation[target], orientations[target] = source, slots[target].index(image[0])
    return {"permutation": permutation, "orientationDelta": orientations}


def definition(sets: list[str], faces: str) -> dict[str, Any]:
    slots = {name: SLOTS[name].split() for name in sets}
    return {
        "name": "cube",
        "orbits": [
            {"orbitName": name, "numPieces": len(own), "numOrientations": len(own[0])}
            for name, own in slots.items()
        ],
        "defaultPattern": {
            name: {"pieces": list(range(len(own))), "orientation": [0] * len(own)}
            for name, own in slots.items()
        },
        "moves": {face: {name: turn(face, own) for name, own in slots.items()} for face in faces},
    }
