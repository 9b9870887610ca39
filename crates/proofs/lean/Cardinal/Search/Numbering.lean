import Std.Data.HashMap

namespace Cardinal.Search

/-- Numbers from 0 for the keys of the items, of which each has two. -/
@[specialize] def numbering {α κ : Type} [BEq κ] [Hashable κ] (first second : α → κ) (items : List α) :
    Std.HashMap κ Nat :=
  let add (numbers : Std.HashMap κ Nat) (key : κ) := numbers.insertIfNew key numbers.size
  items.foldl (fun numbers item => add (add numbers (first item)) (second item)) {}

end Cardinal.Search
