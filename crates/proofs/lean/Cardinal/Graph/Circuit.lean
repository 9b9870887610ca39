import Cardinal.Game.Loop
import Cardinal.Picture.Scene

/-!
# A loop, as the graph sees it

All that the counting steps use of a loop is that it is a `Circuit`: a closed walk whose pushes and pops
are those of three stacks of labels.
-/

namespace Cardinal

/-- A scene, with a number for each of its two nodes and its two labels. -/
structure Edge where
  scene : Scene
  (source target pop push : Nat)
  deriving Inhabited

/-- Some edges, among which the whole loop may lie. -/
abbrev Part := List Edge

structure Circuit (cycle : Cycle) (edge : cycle.Time → Edge) : Prop where
  joins : ∀ t, (edge t).target = (edge (cycle.next t)).source
  stacks : ∃ labels : cycle.Time → Three (List Nat), ∀ t,
    Shift (edge t).scene.move (edge t).pop (edge t).push (labels t) (labels (cycle.next t))

/-- The scenes of `walk` are those of a circuit within `part`. -/
def Part.Carries (part : Part) {cycle : Cycle} (walk : cycle.Time → Scene) : Prop :=
  ∃ edge, Circuit cycle edge ∧ ∀ t, edge t ∈ part ∧ (edge t).scene = walk t

/-- `thin` removes no edge of a circuit. -/
def KeepsCircuits (thin : Part → Part) : Prop :=
  ∀ {cycle edge part}, Circuit cycle edge → (∀ t, edge t ∈ part) → ∀ t, edge t ∈ thin part

variable {cycle : Cycle} {walk : cycle.Time → Scene} {part : Part}

theorem Part.Carries.thin {thin : Part → Part} (carries : part.Carries walk) (keeps : KeepsCircuits thin) :
    (thin part).Carries walk :=
  have ⟨edge, circuit, within⟩ := carries
  ⟨edge, circuit, fun t => ⟨keeps circuit (fun t => (within t).1) t, (within t).2⟩⟩

theorem Part.Carries.filter {wanted : Scene → Bool} (carries : part.Carries walk)
    (all : ∀ t, wanted (walk t)) : Part.Carries (part.filter (wanted ·.scene)) walk :=
  have ⟨edge, circuit, within⟩ := carries
  ⟨edge, circuit, fun t => ⟨List.mem_filter.2 ⟨(within t).1, (within t).2 ▸ all t⟩, (within t).2⟩⟩

@[inline] def Edge.renumber (node label : Nat → Nat) (edge : Edge) : Edge :=
  ⟨edge.scene, node edge.source, node edge.target, label edge.pop, label edge.push⟩

/-- Nodes and labels may be numbered afresh in any way at all. -/
theorem Part.Carries.renumber (carries : part.Carries walk) (node label : Nat → Nat) :
    Part.Carries (part.map (·.renumber node label)) walk := by
  obtain ⟨edge, ⟨joins, labels, shifts⟩, within⟩ := carries
  refine ⟨fun t => (edge t).renumber node label,
    ⟨fun t => congrArg node (joins t), fun t => (labels t).map (·.map label), fun t => ?_⟩,
    fun t => ⟨List.mem_map_of_mem (within t).1, (within t).2⟩⟩
  obtain ⟨apart, pop, push, others⟩ := shifts t
  exact ⟨apart, by simp [Edge.renumber, pop], by simp [Edge.renumber, push],
    fun stack source target => by simp [others stack source target]⟩

/-- The weight of all the labels in the stacks changes by that of the push, less that of the pop. -/
theorem Circuit.load {edge : cycle.Time → Edge} (circuit : Circuit cycle edge) (weight : Nat → Int) :
    ∃ load : cycle.Time → Int, ∀ t, load (cycle.next t) = load t + weight (edge t).push - weight (edge t).pop := by
  obtain ⟨labels, shifts⟩ := circuit.stacks
  let sum (t stack) := (((labels t).get stack).map weight).sum
  refine ⟨fun t => sum t .left + sum t .middle + sum t .right, fun t => ?_⟩
  have shift := shifts t
  generalize (edge t).scene.move = move at shift
  obtain ⟨apart, pop, push, others⟩ := shift
  have left := others .left
  have middle := others .middle
  have right := others .right
  obtain ⟨source, target⟩ := move
  clear shifts others
  cases source <;> cases target <;> simp_all [sum] <;> omega

/-- If no edge of a circuit raises potential plus weight, then none lowers it. -/
theorem Circuit.balance {edge : cycle.Time → Edge} (circuit : Circuit cycle edge)
    (potential weight : Nat → Int)
    (neverRises : ∀ t, potential (edge t).target + weight (edge t).push ≤
      potential (edge t).source + weight (edge t).pop) (t : cycle.Time) :
    potential (edge t).target + weight (edge t).push = potential (edge t).source + weight (edge t).pop := by
  obtain ⟨load, changes⟩ := circuit.load weight
  have := cycle.level (fun t => potential (edge t).source + load t)
    (fun t => by have := neverRises t; rw [← circuit.joins, changes]; omega) (cycle.next t) t
  rw [← circuit.joins, changes] at this
  omega

/-! ## A real loop is a circuit -/

def Scene.edge (decks : Decks) (lens : Lens) (scene : Scene) : Edge :=
  let ⟨picture, size⟩ := scene.sketch
  { scene
    source := (picture.before lens scene.move).key decks size
    target := (picture.after lens scene.move).key decks size
    pop := (picture.popLabel scene.move).key decks size
    push := (picture.pushLabel scene.move).key decks size }

/-- The scene is that of the loop's move at time `t`, with these cards named. -/
structure Scene.Shows {n : Nat} (scene : Scene) (decks : Decks) (lens : Lens) (names : List Nat)
    (loop : Loop n) (t : loop.Time) : Prop where
  move : scene.move = loop.move t
  depicts : scene.sketch.Depicts decks n (.ofMove lens (loop.move t) names (loop.state t))

/-- The label of each card of a stack, which depends on that card and those under it. -/
private def labelsOf (label : List Nat → Nat) : List Nat → List Nat
  | [] => []
  | card :: rest => label (card :: rest) :: labelsOf label rest

theorem Loop.circuit {n : Nat} {decks : Decks} {lens : Lens} {names : List Nat} (loop : Loop n)
    {walk : loop.Time → Scene} (shows : ∀ t, (walk t).Shows decks lens names loop t) :
    Circuit loop.toCycle fun t => (walk t).edge decks lens := by
  let node (t) := (Picture.of lens names (loop.state t)).key decks n
  let label (stack cards) := (Picture.topLabel lens names stack cards).key decks n
  have real (t) : (walk t).edge decks lens = ⟨walk t, node t, node (loop.next t),
      label (loop.move t).source ((loop.state t).get (loop.move t).source),
      label (loop.move t).target ((loop.state (loop.next t)).get (loop.move t).target)⟩ := by
    obtain ⟨move, g, embeds, same⟩ := shows t
    obtain ⟨card, shift⟩ := State.shift_of_play (loop.plays t)
    simp only [Scene.edge, embeds.key_eq, Picture.map_before _ _ _ embeds.toIncreasing,
      Picture.map_after _ _ _ embeds.toIncreasing, Picture.map_popLabel, Picture.map_pushLabel, same, move,
      Picture.before_ofMove, Picture.after_ofMove shift, Picture.popLabel_ofMove,
      Picture.pushLabel_ofMove shift, node, label]
  simp only [real]
  refine ⟨fun _ => rfl, fun t => .tabulate fun stack => labelsOf (label stack) ((loop.state t).get stack),
    fun t => ?_⟩
  obtain ⟨card, apart, pop, push, others⟩ := State.shift_of_play (loop.plays t)
  simp only [(shows t).move]
  exact ⟨apart, by simp [pop, labelsOf], by simp [push, labelsOf],
    fun stack source target => by simp [others stack source target]⟩

end Cardinal
