import Cardinal.Graph.Bits

/-! The least relations that `Link.isClosed` accepts, in `Steps/Nesting.lean`. -/

namespace Cardinal

/-- A way from `entry` to `exit` at one height of a stack: a push that leads to `inner`, a nested walk
from there to `innerEnd`, and a pop. An edge that leaves the stack alone has all three at its target. -/
structure Link where
  (entry inner innerEnd exit : Nat)

@[inline] def Link.holds (link : Link) (reach : Relation) : Bool := (reach.row link.inner).has link.innerEnd

namespace Search

private def add (relation : Relation) (node other : Nat) : Relation :=
  relation.modify node (·.modify (other / 62) (· ||| 1 <<< (other % 62)))

private def identity (nodes : Nat) : Relation :=
  nodes.fold (fun node _ relation => add relation node node) (.replicate nodes (.replicate (nodes / 62 + 1) 0))

/-- Adds to `bits` what `a` and `b` share. -/
private def addShared (a b : @& Bits) (bits : Bits) : Bits :=
  a.size.fold (fun i _ bits => bits.setIfInBounds i (bits.word i ||| a.word i &&& b.word i)) bits

/-- Adds an arc to a transitive relation, and keeps it transitive. -/
private def connect (reach : Relation) (entry exit : Nat) : Relation :=
  if (reach.row entry).has exit then reach else
    let onward := reach.row exit
    reach.size.fold (init := reach) fun node _ reach =>
      if (reach.row node).has entry && !(reach.row node).has exit
      then reach.modify node (addShared onward onward) else reach

/-- Where a nested walk from each node can end. -/
partial def reach (nodes : Nat) (links : List Link) : Relation :=
  sweep (identity nodes) false [] links
where
  sweep (reach : Relation) (grew : Bool) (waiting : List Link) : List Link → Relation
    | [] => if grew then sweep reach false [] waiting else reach
    | link :: rest =>
      if link.holds reach then sweep (connect reach link.entry link.exit) true waiting rest
      else sweep reach grew (link :: waiting) rest

/-- Where the nested walk through each node may have to end, given the links that hold. -/
partial def ends (reach : Relation) (links : List Link) : Relation :=
  sweep (identity reach.size) false links.reverse links links
where
  sweep (ends : Relation) (grew : Bool) (back forth : List Link) : List Link → Relation
    | [] => if grew then sweep ends false forth back back else ends
    | link :: rest =>
      let here := ends.row link.entry
      let onward := reach.row link.exit
      let spreads := !here.sharedWithin onward (ends.row link.exit)
      let opens := !(ends.row link.inner).has link.innerEnd && here.meets onward
      let ends := if spreads then ends.modify link.exit (addShared here onward) else ends
      let ends := if opens then add ends link.inner link.innerEnd else ends
      sweep ends (grew || spreads || opens) back forth rest

end Search
end Cardinal
