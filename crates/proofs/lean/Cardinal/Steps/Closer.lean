import Cardinal.Graph.Prune
import Cardinal.Picture.Refine

/-!
# Steps that look closer

Each replaces every scene by its refinements, applies inner steps to that finer graph, and draws a
conclusion about the coarser one. This file has what they share, and the two that name no card.
-/

namespace Cardinal

/-- The finer sketches of a scene, each with whether it does the finer graph's new duty. -/
abbrev Refiner := Scene → List (Sketch × Bool)

/-- The finer scenes that the `inner` steps leave. -/
def Graph.closer (graph : Graph) (frame : Frame) (lens : Lens) (inner : Thinning) (refiner : Refiner) :
    List Scene :=
  let finer := { frame with lens, duties := frame.duties + 1 }
  let scenes := graph.scenes.flatMap fun coarse =>
    let parent := coarse.id
    (refiner coarse).map fun (sketch, does) =>
      { sketch, parent, move := coarse.move, duties := if does then frame.duties :: coarse.duties else coarse.duties }
  (inner finer (.of finer scenes)).scenes

variable {frame : Frame} {n : Nat} {loop : Loop n} {names : List Nat} {walk : loop.Time → Scene} {graph : Graph}
  {inner : Thinning}

/-- If every move of the loop has a refinement, and the new duty is done at `moment`, then every move has
a refinement that is left. -/
theorem Graph.closer_complete {lens : Lens} {refiner : Refiner} (follows : frame.Follows loop names walk)
    (carries : graph.Carries walk) (sound : inner.Sound) (more : List Nat) (moment : loop.Time)
    (refined : ∀ t, ∃ option ∈ refiner (walk t),
      option.1.Depicts frame.decks n (.ofMove lens (loop.move t) more (loop.state t)) ∧ (t = moment → option.2))
    (t : loop.Time) :
    ∃ scene ∈ graph.closer frame lens inner refiner, scene.parent = (walk t).id ∧
      scene.sketch.Depicts frame.decks n (.ofMove lens (loop.move t) more (loop.state t)) := by
  obtain ⟨option, good⟩ := Classical.axiomOfChoice refined
  let finer (t) : Scene := ⟨(option t).1, (walk t).move,
    if (option t).2 then frame.duties :: (walk t).duties else (walk t).duties, (walk t).id⟩
  have closely : Frame.Follows { frame with lens, duties := frame.duties + 1 } loop more finer := by
    refine ⟨follows.large, fun t => ⟨(follows.shows t).move, (good t).2.1⟩, fun duty small => ?_⟩
    obtain old | rfl := Nat.lt_succ_iff_lt_or_eq.1 small
    · obtain ⟨t, does⟩ := follows.dutiful duty old
      exact ⟨t, by simp only [finer]; split <;> simp [does]⟩
    · exact ⟨moment, by simp [finer, (good moment).2.2]⟩
  exact ⟨finer t, (sound closely (Graph.of_carries closely fun t =>
    List.mem_flatMap.2 ⟨_, carries.mem_scenes t, List.mem_map.2 ⟨_, (good t).1, rfl⟩⟩)).mem_scenes t,
    rfl, (good t).2.1⟩

/-- Keeps the `wanted` scenes, and of those the ones that a loop can use. -/
@[inline] def Graph.keep (graph : Graph) (frame : Frame) (wanted : Scene → Bool) : Graph :=
  graph.thin frame.duties (·.filter (wanted ·.scene))

theorem Graph.Carries.keep {wanted : Scene → Bool} (carries : graph.Carries walk)
    (follows : frame.Follows loop names walk) (all : ∀ t, wanted (walk t)) :
    (graph.keep frame wanted).Carries walk :=
  carries.thin follows.dutiful fun _ carries => carries.filter all

def parents (finer : List Scene) : Std.HashSet Nat := .ofList (finer.map (·.parent))

theorem contains_parents {finer : List Scene} {id : Nat} {P : Scene → Prop}
    (left : ∃ scene ∈ finer, scene.parent = id ∧ P scene) : (parents finer).contains id := by
  obtain ⟨scene, mem, rfl, -⟩ := left
  simpa [parents] using ⟨scene, mem, rfl⟩

/-- Keeps the scenes of which some refinement is left. -/
def Graph.keepParents (graph : Graph) (frame : Frame) (finer : List Scene) : Graph :=
  let left := parents finer
  graph.keep frame (left.contains ·.id)

/-- Shows one more card of the stack. -/
def deepen (stack : Stack) (inner : Thinning) : Thinning := fun frame graph =>
  graph.keepParents frame <| graph.closer frame (frame.lens.deepen stack) inner fun scene =>
    (scene.sketch.deeper frame.decks (frame.lens.deepen scene.move.source) stack).map (·, true)

theorem deepen_sound (stack : Stack) (sound : inner.Sound) : (deepen stack inner).Sound := by
  intro frame n loop names walk graph follows carries
  dsimp only [deepen, Graph.keepParents]
  refine carries.keep follows fun t => ?_
  refine contains_parents <|
    Graph.closer_complete follows carries sound names t (fun t => ?_) t
  obtain ⟨finer, mem, depicts⟩ := Sketch.deeper_complete stack (loop.deal t) (follows.shows t).depicts
  rw [Lens.deepen_comm] at depicts
  exact ⟨(finer, true), List.mem_map_of_mem ((follows.shows t).move ▸ mem), depicts, fun _ => rfl⟩

/-- Tells more orders apart on the stack. The steps `runs` and `turns` are this one. -/
def sharpen (stack : Stack) (more : Watch) (inner : Thinning) : Thinning := fun frame graph =>
  graph.keepParents frame <| graph.closer frame (frame.lens.sharpen stack more) inner fun scene =>
    (scene.sketch.sharper frame.lens stack more).map (·, true)

theorem sharpen_sound (stack : Stack) (more : Watch) (sound : inner.Sound) : (sharpen stack more inner).Sound := by
  intro frame n loop names walk graph follows carries
  dsimp only [sharpen, Graph.keepParents]
  refine carries.keep follows fun t => ?_
  refine contains_parents <|
    Graph.closer_complete follows carries sound names t (fun t => ?_) t
  obtain ⟨finer, mem, depicts⟩ := Sketch.sharper_complete stack more (follows.shows t).depicts
  exact ⟨(finer, true), List.mem_map_of_mem mem, depicts, fun _ => rfl⟩

end Cardinal
