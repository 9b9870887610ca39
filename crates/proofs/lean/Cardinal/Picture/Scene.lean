import Cardinal.Picture.Picture

/-!
# Scenes

A scene is a move, with a picture that also shows the card which the move uncovers. That fixes the
pictures before and after the move, and the labels of its pop and its push.
-/

namespace Cardinal

structure Scene where
  sketch : Sketch
  move : Move
  /-- The numbers of those things that the loop must do at some time, and that are done here. -/
  duties : List Nat
  /-- The `id` of the coarser scene that this one refines. -/
  parent : Nat
  deriving Inhabited

/-- Tells scenes apart. If two should share one, each would only keep the other from being removed. -/
def Scene.id (scene : Scene) : Nat :=
  (mixHash (hash scene.sketch.picture) (mixHash (hash scene.sketch.size) (hash scene.move)) >>> 2).toNat

/-- One stack alone, with the names. -/
def Pile.label (pile : Pile) (stack : Stack) (names : List Nat) : Picture :=
  Picture.withPile ⟨⟨.empty, .empty, .empty⟩, names⟩ stack pile

theorem Pile.map_label (g : Nat → Nat) (pile : Pile) (stack : Stack) (names : List Nat) :
    (pile.label stack names).map g = (pile.map g).label stack (names.map g) :=
  Picture.map_withPile ..

namespace Picture
variable (lens : Lens) (move : Move) (picture : Picture)

/-- The picture of a real move. -/
abbrev ofMove (names : List Nat) (state : State) : Picture := .of (lens.deepen move.source) names state

/-- The pile that gets the card, just after it has come. -/
def pushed : Pile := (picture.pile move.target).push (picture.pile move.source)

def before : Picture :=
  picture.withPile move.source <|
    (picture.pile move.source).trim (lens.watch.get move.source) (lens.extra.get move.source) picture.names

def after : Picture :=
  (picture.withPile move.source (picture.pile move.source).pop).withPile move.target <|
    (picture.pushed move).trim (lens.watch.get move.target) (lens.extra.get move.target) picture.names

def popLabel : Picture := (picture.pile move.source).label move.source picture.names

def pushLabel : Picture := (picture.pushed move).label move.target picture.names

section
variable {g : Nat → Nat} (increasing : Increasing g)

theorem map_popLabel : (picture.popLabel move).map g = (picture.map g).popLabel move := by
  simp [popLabel, Pile.map_label]

theorem map_pushLabel : (picture.pushLabel move).map g = (picture.map g).pushLabel move := by
  simp [pushLabel, pushed, Pile.map_label, Pile.map_push]

include increasing

theorem map_before : (picture.before lens move).map g = (picture.map g).before lens move := by
  simp [before, map_withPile, Pile.map_trim _ _ _ _ increasing]

theorem map_after : (picture.after lens move).map g = (picture.map g).after lens move := by
  simp [after, pushed, map_withPile, Pile.map_trim _ _ _ _ increasing, Pile.map_push, Pile.map_pop]

end

/-- The label of the top card of a real stack. It depends on that stack alone, so a card is popped
with the label that it was pushed with. -/
def topLabel (names : List Nat) (stack : Stack) (cards : List Nat) : Picture :=
  (Pile.of (lens.watch.get stack) (lens.extra.get stack + 1) names cards).label stack names

variable {lens move} {names : List Nat} {state next : State} {card : Nat}

theorem before_ofMove : (ofMove lens move names state).before lens move = .of lens names state := by
  refine ext_pile rfl fun stack => ?_
  by_cases source : stack = move.source <;>
    simp [before, Lens.pile, Lens.deepen, Three.get_set, source, Pile.trim_of]

theorem popLabel_ofMove :
    (ofMove lens move names state).popLabel move = topLabel lens names move.source (state.get move.source) := by
  simp [popLabel, topLabel, Lens.pile, Lens.deepen]

variable (shift : Shift move card card state next)
include shift

private theorem pushed_ofMove : (ofMove lens move names state).pushed move =
    .of (lens.watch.get move.target) (lens.extra.get move.target + 1) names (next.get move.target) := by
  simp [pushed, Lens.pile, Lens.deepen, Three.get_set, shift.apart.symm, shift.pop, shift.push, Pile.push_of]

theorem pushLabel_ofMove :
    (ofMove lens move names state).pushLabel move = topLabel lens names move.target (next.get move.target) := by
  rw [pushLabel, pushed_ofMove shift]; rfl

theorem after_ofMove : (ofMove lens move names state).after lens move = .of lens names next := by
  refine ext_pile rfl fun stack => ?_
  simp only [after, pushed_ofMove shift, pile_withPile, names_of, pile_of]
  split
  next target => rw [target, Pile.trim_of]
  next target =>
    split
    next source => simp [source, Lens.pile, Lens.deepen, shift.pop, Pile.pop_of]
    next source => simp [Lens.pile, Lens.deepen, Three.get_set, source, shift.others stack source target]

end Picture
end Cardinal
