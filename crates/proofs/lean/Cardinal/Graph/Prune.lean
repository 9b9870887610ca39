import Cardinal.Graph.Circuit
import Cardinal.Search.Components
import Cardinal.Search.Numbering

/-!
# Components and matching

A loop is strongly connected, pops just the labels that it pushes, and does every duty. These three
tests are repeated until nothing changes, in every new graph and after every step.
-/

namespace Cardinal

/-- The loop lies within one of the parts. -/
abbrev Graph := List Part

def Graph.Carries (graph : Graph) {cycle : Cycle} (walk : cycle.Time → Scene) : Prop :=
  ∃ part ∈ graph, part.Carries walk

def Graph.scenes (graph : Graph) : List Scene := graph.flatMap (·.map (·.scene))

variable {cycle : Cycle} {walk : cycle.Time → Scene} {part : Part} {graph : Graph} {duties : Nat}

theorem Graph.Carries.mem_scenes (carries : graph.Carries walk) (t : cycle.Time) : walk t ∈ graph.scenes :=
  have ⟨part, listed, _, _, within⟩ := carries
  List.mem_flatMap.2 ⟨part, listed, List.mem_map.2 ⟨_, within t⟩⟩

/-- The edges whose pop is pushed somewhere, and whose push is popped. -/
def Part.matched (part : Part) : Part :=
  let pushes := groups (·.push) part
  let pops := groups (·.pop) part
  part.filter fun edge => !(pushes.getD edge.pop []).isEmpty && !(pops.getD edge.push []).isEmpty

theorem Part.matched_keeps : KeepsCircuits Part.matched := by
  intro cycle edge part circuit within t
  -- A label that is only popped, or only pushed, would give weights under which the loop loses.
  have ⟨s, pushed⟩ : ∃ s, (edge s).push = (edge t).pop := Classical.byContradiction fun never => by
    have := circuit.balance (fun _ => 0) (fun label => if label = (edge t).pop then 1 else 0) (by grind) t
    grind
  have ⟨u, popped⟩ : ∃ u, (edge u).pop = (edge t).push := Classical.byContradiction fun never => by
    have := circuit.balance (fun _ => 0) (fun label => if label = (edge t).push then -1 else 0) (by grind) t
    grind
  have pushes := List.ne_nil_of_mem (mem_groups (·.push) (within s))
  have pops := List.ne_nil_of_mem (mem_groups (·.pop) (within u))
  simp only [pushed, popped] at pushes pops
  refine List.mem_filter.2 ⟨within t, ?_⟩
  simp only [Bool.and_eq_true, Bool.not_eq_true', List.isEmpty_eq_false_iff]
  exact ⟨pushes, pops⟩

/-- The strongly connected components, each with its nodes numbered from 0. All that is confirmed of
the search is that no edge leads to a component of a higher number. -/
def Part.components (part : Part) : Graph :=
  let forest := Search.components (·.source) (·.target) part
  let number node := forest.tree.getD node 0
  if part.all fun edge => number edge.target ≤ number edge.source then
    let inner := part.filter fun edge => number edge.target = number edge.source
    ((groups (number ·.source) inner).toList.filter (!·.isEmpty)).map fun component =>
      component.map (·.renumber (forest.place.getD · 0) id)
  else [part]

private theorem filled_group {all : Array Part} {index : Nat} {edge : Edge} (lies : edge ∈ all.getD index []) :
    all.getD index [] ∈ all.toList ∧ (!(all.getD index []).isEmpty) = true := by
  refine ⟨?_, by simpa using List.ne_nil_of_mem lies⟩
  by_cases inside : index < all.size
  · simp [Array.getD, inside]
  · simp [Array.getD, inside] at lies

theorem Part.Carries.components (carries : part.Carries walk) : part.components.Carries walk := by
  simp only [Part.components]
  generalize Search.components _ _ part = forest
  split
  next descends =>
    obtain ⟨edge, circuit, within⟩ := carries
    let number (edge : Edge) := forest.tree.getD edge.source 0
    have same (s t) : number (edge s) = number (edge t) := Int.ofNat_inj.1 <|
      cycle.level (fun t => number (edge t)) (fun t => Int.ofNat_le.2 <| by
        simpa only [circuit.joins, decide_eq_true_eq] using List.all_eq_true.1 descends _ (within t).1) s t
    let all := groups number (part.filter fun edge => forest.tree.getD edge.target 0 = number edge)
    have lies (t) : edge t ∈ all.getD (number (edge cycle.start)) [] :=
      same t _ ▸ mem_groups number
        (List.mem_filter.2 ⟨(within t).1, decide_eq_true (circuit.joins t ▸ same (cycle.next t) t)⟩)
    refine ⟨_, List.mem_map_of_mem (List.mem_filter.2 ?_),
      Part.Carries.renumber ⟨edge, circuit, fun t => ⟨lies t, (within t).2⟩⟩ _ _⟩
    exact filled_group (lies cycle.start)
  next => exact ⟨part, by simp, carries⟩

/-- The walk does each of the first so many duties at some time. -/
def Dutiful (duties : Nat) (walk : cycle.Time → Scene) : Prop := ∀ duty < duties, ∃ t, duty ∈ (walk t).duties

def Part.prune (duties : Nat) (part : Part) : Graph :=
  part.matched.components.flatMap fun component =>
    if (List.range duties).all fun duty => component.any (duty ∈ ·.scene.duties) then
      if component.length < part.length then Part.prune duties component else [component]
    else []
termination_by part.length

theorem Part.Carries.prune (carries : part.Carries walk) (dutiful : Dutiful duties walk) :
    (part.prune duties).Carries walk := by
  induction length : part.length using Nat.strongRecOn generalizing part with | _ _ ih
  obtain ⟨component, listed, carries⟩ := (carries.thin Part.matched_keeps).components
  have done : (List.range duties).all fun duty => component.any (duty ∈ ·.scene.duties) := by
    obtain ⟨edge, -, within⟩ := carries
    simp only [List.all_eq_true, List.mem_range, List.any_eq_true, decide_eq_true_eq]
    exact fun duty small => (dutiful duty small).elim fun t does => ⟨_, (within t).1, (within t).2 ▸ does⟩
  rw [Part.prune]
  by_cases smaller : component.length < part.length
  · obtain ⟨last, mem, carries⟩ := ih _ (length ▸ smaller) carries rfl
    exact ⟨last, List.mem_flatMap.2 ⟨_, listed, by rwa [if_pos done, if_pos smaller]⟩, carries⟩
  · exact ⟨_, List.mem_flatMap.2 ⟨_, listed, by rw [if_pos done, if_neg smaller]; simp⟩, carries⟩

/-- Thins each part, and prunes those that lost an edge. -/
def Graph.thin (duties : Nat) (thin : Part → Part) (graph : Graph) : Graph :=
  graph.flatMap fun part =>
    let thinner := thin part
    if thinner.length = part.length then [thinner] else thinner.prune duties

theorem Graph.Carries.thin {thin : Part → Part} (carries : graph.Carries walk) (dutiful : Dutiful duties walk)
    (keeps : ∀ part : Part, part.Carries walk → (thin part).Carries walk) :
    (graph.thin duties thin).Carries walk := by
  obtain ⟨part, listed, carries⟩ := carries
  by_cases whole : (thin part).length = part.length
  · exact ⟨_, List.mem_flatMap.2 ⟨_, listed, by simp [whole]⟩, keeps _ carries⟩
  · obtain ⟨last, mem, carries⟩ := (keeps _ carries).prune dutiful
    exact ⟨last, List.mem_flatMap.2 ⟨_, listed, by simp [whole, mem]⟩, carries⟩

/-- What all the scenes of a graph have in common. -/
structure Frame where
  decks : Decks
  lens : Lens
  /-- How many duties the loop has. -/
  duties : Nat

/-- `walk` has a scene for each move of a loop of a large deck, with these cards named. -/
structure Frame.Follows (frame : Frame) {n : Nat} (loop : Loop n) (names : List Nat)
    (walk : loop.Time → Scene) : Prop where
  large : frame.decks.least ≤ n
  shows : ∀ t, (walk t).Shows frame.decks frame.lens names loop t
  dutiful : Dutiful frame.duties walk

def Graph.of (frame : Frame) (scenes : List Scene) : Graph :=
  let edges := scenes.map (·.edge frame.decks frame.lens)
  let nodes := Search.numbering (·.source) (·.target) edges
  let labels := Search.numbering (·.pop) (·.push) edges
  Part.prune frame.duties (edges.map (·.renumber (nodes.getD · 0) (labels.getD · 0)))

theorem Graph.of_carries {frame : Frame} {n : Nat} {loop : Loop n} {names : List Nat} {walk : loop.Time → Scene}
    {scenes : List Scene} (follows : frame.Follows loop names walk) (listed : ∀ t, walk t ∈ scenes) :
    (Graph.of frame scenes).Carries walk :=
  have carries : Part.Carries (scenes.map (·.edge frame.decks frame.lens)) walk :=
    ⟨_, loop.circuit follows.shows, fun t => ⟨List.mem_map_of_mem (listed t), rfl⟩⟩
  (carries.renumber _ _).prune follows.dutiful

/-- A way to remove scenes. -/
abbrev Thinning := Frame → Graph → Graph

/-- **What every step keeps true:** each move of the loop is a scene that is left. -/
def Thinning.Sound (step : Thinning) : Prop :=
  ∀ {frame : Frame} {n : Nat} {loop : Loop n} {names : List Nat} {walk : loop.Time → Scene} {graph : Graph},
    frame.Follows loop names walk → graph.Carries walk → (step frame graph).Carries walk

end Cardinal
