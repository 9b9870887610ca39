import Cardinal.Graph.Circuit
import Cardinal.Graph.Groups

namespace Cardinal.Search

/-- The weight of each label of `part`, by its number. Every label is popped there. -/
def weights (weigh : Sketch → Int) (part : Part) : Array Int :=
  (groups (·.pop) part).map fun
    | [] => 0
    | { scene, .. } :: _ => weigh { scene.sketch with picture := scene.sketch.picture.popLabel scene.move }

/-- Potentials that have not settled after this many rounds are given up. -/
private def mostRounds : Nat := 2000

/-- Bellman and Ford's relaxation, for potentials such that no edge raises potential plus weight. -/
def potentials (weights : Array Int) (part : Part) : Array Int :=
  let nodes := bound (·.source) part
  relax (min nodes mostRounds + 1) part part.reverse (.replicate nodes 0)
where
  sweep (potentials : Array Int) (fell : Bool) : Part → Array Int × Bool
    | [] => (potentials, fell)
    | edge :: rest =>
      let most := potentials.getD edge.source 0 + weights.getD edge.pop 0 - weights.getD edge.push 0
      if potentials.getD edge.target 0 ≤ most then sweep potentials fell rest
      else sweep (potentials.setIfInBounds edge.target most) true rest
  relax : Nat → Part → Part → Array Int → Array Int
    | 0, _, _, potentials => potentials
    | rounds + 1, forth, back, potentials =>
      match sweep potentials false forth with
      | (potentials, true) => relax rounds back forth potentials
      | (potentials, false) => potentials

end Cardinal.Search
