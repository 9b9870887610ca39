import Cardinal.Graph.Brackets
import Cardinal.Graph.Prune
import Cardinal.Search.Reach

/-!
# The step `nesting`

It keeps the edges of closed walks whose pushes and pops on one stack nest. A search gives two relations:
`reach`, where a nested walk from each node can end, and `ends`, where the nested walk through each node may
have to end. It is confirmed that they are closed under every link, so they miss nothing.
-/

namespace Cardinal

@[inline] def Link.aside (edge : Edge) : Link := ⟨edge.source, edge.target, edge.target, edge.target⟩

@[inline] def Link.bracket (push pop : Edge) : Link := ⟨push.source, push.target, pop.source, pop.target⟩

/-- After the link, a walk can still come to where it may have to end. -/
@[inline] def Link.leadsOn (link : Link) (reach ends : Relation) : Bool :=
  (ends.row link.entry).meets (reach.row link.exit)

def Link.isClosed (link : Link) (reach ends : Relation) : Bool :=
  (reach.row link.exit).subset (reach.row link.entry) &&
    (ends.row link.entry).sharedWithin (reach.row link.exit) (ends.row link.exit) &&
    ((ends.row link.inner).has link.innerEnd || !link.leadsOn reach ends)

def Part.links (stack : Stack) (part : Part) (pops : Array Part) : List Link :=
  part.flatMap fun edge =>
    if edge.scene.move.source = stack then []
    else if edge.scene.move.target = stack then (pops.getD edge.push []).map (.bracket edge)
    else [.aside edge]

/-- Whether the edge belongs to a link that holds and leads on. -/
def Edge.isUsed (stack : Stack) (pushes pops : Array Part) (reach ends : Relation) (edge : Edge) : Bool :=
  let used (link : Link) := link.holds reach && link.leadsOn reach ends
  if edge.scene.move.source = stack then (pushes.getD edge.pop []).any fun push => used (.bracket push edge)
  else if edge.scene.move.target = stack then (pops.getD edge.push []).any fun pop => used (.bracket edge pop)
  else used (.aside edge)

def Part.wellNested (stack : Stack) (part : Part) : Part :=
  let pops := groups (·.pop) part
  let links := part.links stack pops
  let reach := Search.reach (bound (·.source) part) links
  let holding := links.filter (·.holds reach)
  let ends := Search.ends reach holding
  if (part.all fun edge => (reach.row edge.source).has edge.source && (ends.row edge.source).has edge.source) &&
      holding.all (·.isClosed reach ends)
  then part.filter (Edge.isUsed stack (groups (·.push) part) pops reach ends)
  else part

/-- A nested walk ends within `reach`. If its end is in `ends` too, then all its edges are used. -/
private theorem Nested.used {stack : Stack} {edge : Nat → Edge} {part : Part} {reach ends : Relation} {i j : Nat}
    (nested : Nested stack edge i j) (within : ∀ m, edge m ∈ part)
    (joins : ∀ m, (edge m).target = (edge (m + 1)).source)
    (reflexive : ∀ m, (reach.row (edge m).source).has (edge m).source)
    (closed : ∀ link ∈ part.links stack (groups (·.pop) part), link.holds reach → link.isClosed reach ends) :
    (reach.row (edge i).source).has (edge j).source ∧ ((ends.row (edge i).source).has (edge j).source →
      ∀ m, i ≤ m → m < j → (edge m).isUsed stack (groups (·.push) part) (groups (·.pop) part) reach ends) := by
  simp only [Link.isClosed, Bool.and_eq_true] at closed
  induction nested with
  | empty i => exact ⟨reflexive i, by omega⟩
  | @aside i j noPop noPush _ rest =>
    rw [← joins] at rest
    have holds : (Link.aside (edge i)).holds reach := by
      simpa only [← joins, Link.holds, Link.aside] using reflexive (i + 1)
    obtain ⟨⟨reaches, spreads⟩, -⟩ :=
      closed _ (List.mem_flatMap.2 ⟨_, within i, by simp [noPop, noPush]⟩) holds
    refine ⟨Bits.has_of_subset reaches rest.1, fun ending m after before => ?_⟩
    obtain rfl | later := Nat.eq_or_lt_of_le after
    · simp only [Edge.isUsed, noPop, noPush, if_false, Bool.and_eq_true]
      exact ⟨holds, Bits.meets_of_has ending rest.1⟩
    · exact rest.2 (Bits.has_of_sharedWithin spreads ending rest.1) m later before
  | @bracket i k j noPop pushes pops label _ _ inner rest =>
    rw [← joins] at inner rest
    have closes : edge k ∈ (groups (·.pop) part).getD (edge i).push [] := label ▸ mem_groups _ (within k)
    have opens : edge i ∈ (groups (·.push) part).getD (edge k).pop [] := label ▸ mem_groups _ (within i)
    obtain ⟨⟨reaches, spreads⟩, enters⟩ := closed (.bracket (edge i) (edge k))
      (List.mem_flatMap.2 ⟨_, within i, by rw [if_neg noPop, if_pos pushes]; exact List.mem_map_of_mem closes⟩)
      inner.1
    refine ⟨Bits.has_of_subset reaches rest.1, fun ending m after before => ?_⟩
    have leadsOn : (Link.bracket (edge i) (edge k)).leadsOn reach ends := Bits.meets_of_has ending rest.1
    obtain rfl | rfl | ⟨after, before⟩ | later : m = i ∨ m = k ∨ (i < m ∧ m < k) ∨ k < m := by omega
    · simp only [Edge.isUsed, noPop, pushes, if_false, if_true, List.any_eq_true, Bool.and_eq_true]
      exact ⟨_, closes, inner.1, leadsOn⟩
    · simp only [Edge.isUsed, pops, if_true, List.any_eq_true, Bool.and_eq_true]
      exact ⟨_, opens, inner.1, leadsOn⟩
    · rw [leadsOn, Bool.not_true, Bool.or_false] at enters
      exact inner.2 enters m after before
    · exact rest.2 (Bits.has_of_sharedWithin spreads ending rest.1) m later before

theorem Part.wellNested_keeps (stack : Stack) : KeepsCircuits (Part.wellNested stack) := by
  intro cycle edge part circuit within t
  simp only [Part.wellNested]
  generalize Search.reach .. = reach
  generalize Search.ends .. = ends
  split
  next confirmed =>
    simp only [Bool.and_eq_true, List.all_eq_true, List.mem_filter, and_imp] at confirmed
    obtain ⟨reflexive, closed⟩ := confirmed
    obtain ⟨time, i, j, steps, less, rfl, round, nested⟩ := circuit.nested stack t
    have ⟨_, used⟩ := nested.used (fun _ => within _) (fun m => by simp [steps, circuit.joins])
      (fun _ => (reflexive _ (within _)).1) closed
    exact List.mem_filter.2 ⟨within _,
      used (by simpa only [Function.comp, round] using (reflexive _ (within _)).2) i (Nat.zero_le i) less⟩
  next => exact within t

def nesting (stack : Stack) : Thinning := fun frame => Graph.thin frame.duties (Part.wellNested stack)

theorem nesting_sound (stack : Stack) : (nesting stack).Sound := fun follows carries =>
  carries.thin follows.dutiful fun _ carries => carries.thin (Part.wellNested_keeps stack)

end Cardinal
