import Cardinal.Graph.Groups

/-!
Kosaraju's algorithm for strongly connected components. Nothing is proved or assumed of any file in this
folder: whoever calls one confirms its answer.
-/

namespace Cardinal.Search

structure Forest where
  /-- For each node, the number of its tree, from 1. It is 0 until the node is reached. -/
  tree : Array Nat
  /-- For each node, its number within its tree. -/
  place : Array Nat
  /-- The nodes, with the one that was finished last in front. -/
  finished : List Nat
  deriving Inhabited

/-- Depth-first search with its own stack, since a path may be very long. -/
private partial def grow (onward : @& Array (List Nat)) (number count node : Nat) (untried : List Nat)
    (path : List (Nat × List Nat)) (tree place : Array Nat) (finished : List Nat) : Forest :=
  match untried, path with
  | next :: untried, path =>
    if tree.getD next 1 != 0 then grow onward number count node untried path tree place finished
    else grow onward number (count + 1) next (onward.getD next []) ((node, untried) :: path)
      (tree.setIfInBounds next number) (place.setIfInBounds next count) finished
  | [], (parent, untried) :: path => grow onward number count parent untried path tree place (node :: finished)
  | [], [] => ⟨tree, place, node :: finished⟩

private def forest (onward : Array (List Nat)) (roots : List Nat) : Forest :=
  plant 1 roots ⟨.replicate onward.size 0, .replicate onward.size 0, []⟩
where
  plant (number : Nat) : List Nat → Forest → Forest
    | [], forest => forest
    | root :: roots, ⟨tree, place, finished⟩ =>
      if tree.getD root 1 != 0 then plant number roots ⟨tree, place, finished⟩
      else plant (number + 1) roots <| grow onward number 1 root (onward.getD root []) []
        (tree.setIfInBounds root number) place finished

/-- The trees are the components, and no arc leads to a tree of a higher number. -/
@[specialize] def components {α : Type} (source target : α → Nat) (arcs : List α) : Forest :=
  let nodes := bound (fun arc => max (source arc) (target arc)) arcs
  let neighbours (start finish : α → Nat) : Array (List Nat) :=
    arcs.foldl (fun lists arc => lists.modify (start arc) (finish arc :: ·)) (.replicate nodes [])
  forest (neighbours source target) (forest (neighbours target source) (List.range nodes)).finished

end Cardinal.Search
