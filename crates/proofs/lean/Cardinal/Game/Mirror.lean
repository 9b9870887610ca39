import Cardinal.Game.Stacks

/-! Swapping the middle and the right stack changes nothing in the game, unless the middle is limited. -/

namespace Cardinal

def Stack.mirror : Stack → Stack
  | .left => .left
  | .middle => .right
  | .right => .middle

def Move.mirror (move : Move) : Move := ⟨move.source.mirror, move.target.mirror⟩

def Three.mirror {α : Type} (three : Three α) : Three α := ⟨three.left, three.right, three.middle⟩

def Claim.mirror (claim : Claim) : Claim :=
  { claim with table := claim.table.map fun (view, move) => (view.mirror, move.mirror) }

@[simp] theorem Move.mirror_mirror (move : Move) : move.mirror.mirror = move := by
  obtain ⟨source, target⟩ := move
  cases source <;> cases target <;> rfl

@[simp] theorem Three.mirror_mirror {α : Type} (three : Three α) : three.mirror.mirror = three := rfl

theorem State.play_mirror (state : State) (move : Move) :
    State.play state.mirror move.mirror = (state.play move).map Three.mirror := by
  obtain ⟨source, target⟩ := move
  cases source <;> cases target <;>
    simp only [State.play, Move.mirror, Stack.mirror, Three.mirror, Three.get] <;> split <;> rfl

theorem Sight.view_mirror (sight : Sight) (n : Nat) (state : State) :
    sight.view n state.mirror = (sight.view n state).mirror := by
  have perm : (State.tops state.mirror).Perm state.tops := by
    simp only [State.tops, Three.mirror, List.append_assoc]
    exact List.perm_append_comm.append_left _
  have same : sight.see n (State.tops state.mirror) = sight.see n state.tops := by
    funext card
    simp only [Sight.see, rank, List.countP_append, List.countP_filter, perm.mem_iff, perm.length_eq,
      perm.countP_eq]
  simp only [Sight.view, same]
  rfl

theorem Claim.mem_mirror {claim : Claim} {view : View} {move : Move} :
    (view, move) ∈ claim.mirror.table ↔ (view.mirror, move.mirror) ∈ claim.table := by
  simp only [Claim.mirror, List.mem_map]
  constructor
  · rintro ⟨row, listed, same⟩
    cases same
    simpa using listed
  · exact fun listed => ⟨_, listed, by simp⟩

def Policy.mirror (policy : Policy) : Policy := fun view => (policy view.mirror).map Move.mirror

theorem Policy.mirror_mirror (policy : Policy) : policy.mirror.mirror = policy := by
  funext view
  simp [Policy.mirror, Function.comp_def]

theorem Sorts.of_mirror {policy : Policy} {sight : Sight} {n : Nat} (sorts : Sorts policy.mirror sight none n) :
    Sorts policy sight none n := by
  intro start deal _
  have fits (state : State) : state.Fits none := nofun
  have back {state : State} (wins : Wins policy.mirror sight none n state) :
      Wins policy sight none n state.mirror := by
    induction wins with
    | done => exact .done
    | @move state next move chosen plays _ _ ih =>
      obtain ⟨own, ownChosen, rfl⟩ := Option.map_eq_some_iff.1 chosen
      refine .move (move := own) (Sight.view_mirror .. ▸ ownChosen) ?_ (fits _) ih
      simpa [plays] using state.play_mirror own.mirror
  refine back (state := start.mirror) (sorts _ (.trans ?_ deal) (fits _))
  simp only [Three.mirror, List.append_assoc]
  exact List.perm_append_comm.append_left _

theorem Claim.Holds.of_mirror {claim : Claim} (holds : claim.mirror.Holds) (free : claim.limit = none) :
    claim.Holds := by
  obtain ⟨sight, limit, fromCards, table, given⟩ := claim
  cases free
  intro policy member small n large
  refine .of_mirror (holds policy.mirror (fun view offer listed => ?_) (fun given n three five => ?_) n large)
  · have ⟨move, row, chosen⟩ := member _ _ (Claim.mem_mirror.1 listed)
    exact ⟨move.mirror, Claim.mem_mirror.2 (by simpa using row), by simp [Policy.mirror, chosen]⟩
  · exact .of_mirror (policy.mirror_mirror.symm ▸ small given n three five)

/-- The two say the same, though their rows may come in another order. -/
def Claim.Same (a b : Claim) : Prop :=
  a.sight = b.sight ∧ a.limit = b.limit ∧ a.fromCards = b.fromCards ∧ a.givenSmallDecks = b.givenSmallDecks ∧
    (∀ row ∈ a.table, row ∈ b.table) ∧ ∀ row ∈ b.table, row ∈ a.table
deriving Decidable

theorem Claim.Holds.of_same {a b : Claim} (holds : a.Holds) (same : a.Same b) : b.Holds := by
  obtain ⟨sight, limit, fromCards, given, forth, back⟩ := same
  intro policy member small n large
  rw [← sight, ← limit, ← given] at small
  refine sight ▸ limit ▸ holds policy (fun view offer listed => ?_) small n (fromCards ▸ large)
  have ⟨move, row, chosen⟩ := member view offer (forth _ listed)
  exact ⟨move, back _ row, chosen⟩

end Cardinal
