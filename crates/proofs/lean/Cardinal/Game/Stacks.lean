import Cardinal.Statement

/-! Plain facts about stacks, deals and moves, and the list of all deals. -/

namespace Cardinal

deriving instance Hashable, Inhabited for Stack, Move, Three

def Stack.all : List Stack := [.left, .middle, .right]

@[simp] theorem Stack.mem_all (stack : Stack) : stack ∈ Stack.all := by cases stack <;> decide

namespace Three
variable {α β : Type} (three : Three α) (stack other : Stack)

@[inline] def tabulate (f : Stack → α) : Three α := ⟨f .left, f .middle, f .right⟩

@[simp] theorem get_tabulate (f : Stack → α) : (tabulate f).get stack = f stack := by
  cases stack <;> rfl

@[simp] theorem get_map (f : α → β) : (three.map f).get stack = f (three.get stack) := by
  cases stack <;> rfl

theorem get_set (new : α) :
    (three.set stack new).get other = if other = stack then new else three.get other := by
  cases stack <;> cases other <;> rfl

@[simp] theorem get_set_self (new : α) : (three.set stack new).get stack = new := by
  simp [get_set]

theorem map_set (f : α → β) (new : α) :
    (three.set stack new).map f = (three.map f).set stack (f new) := by
  cases stack <;> rfl

theorem ext_get {a b : Three α} (same : ∀ stack, a.get stack = b.get stack) : a = b := by
  cases a; cases b
  simpa [get] using And.intro (same .left) (And.intro (same .middle) (same .right))

end Three

theorem mem_deck {n card : Nat} : card ∈ deck n ↔ 1 ≤ card ∧ card ≤ n := by
  simp only [deck, List.mem_range'_1]; omega

theorem deck_increasing (n : Nat) : (deck n).Pairwise (· < ·) := List.pairwise_lt_range'

theorem deck_nodup (n : Nat) : (deck n).Nodup := List.nodup_range'

instance (state : State) (limit : Option Nat) : Decidable (state.Fits limit) :=
  inferInstanceAs (Decidable (∀ room ∈ limit, state.middle.length ≤ room))

namespace State.IsDeal
variable {state : State} {n card : Nat} (deal : state.IsDeal n)
include deal

theorem mem_iff : card ∈ deck n ↔ ∃ stack, card ∈ state.get stack := by
  rw [← List.Perm.mem_iff deal]
  simp only [List.mem_append]
  constructor
  · rintro ((h | h) | h)
    · exact ⟨.left, h⟩
    · exact ⟨.middle, h⟩
    · exact ⟨.right, h⟩
  · rintro ⟨stack, h⟩
    cases stack <;> simp_all [Three.get]

theorem nodup (stack : Stack) : (state.get stack).Nodup := by
  have := (List.Perm.nodup_iff deal).2 (deck_nodup n)
  cases stack <;> simp_all [Three.get, List.nodup_append]

theorem same_stack {a b : Stack} (ha : card ∈ state.get a) (hb : card ∈ state.get b) : a = b := by
  have := (List.Perm.nodup_iff deal).2 (deck_nodup n)
  simp only [List.nodup_append, List.mem_append] at this
  cases a <;> cases b <;> simp only [Three.get] at ha hb <;> grind

theorem heights : state.left.length + state.middle.length + state.right.length = n := by
  simpa [deck, Nat.add_assoc] using List.Perm.length_eq deal

theorem eq_goal (noMiddle : state.middle = []) (noRight : state.right = [])
    (sorted : state.left.Pairwise (· < ·)) : state = goal n := by
  obtain ⟨left, middle, right⟩ := state
  cases noMiddle; cases noRight
  have perm : left.Perm (deck n) := by simpa [State.IsDeal] using deal
  exact congrArg (Three.mk · [] []) (perm.eq_of_pairwise (by omega) sorted (deck_increasing n))

end State.IsDeal

/-- One thing leaves the top of the move's source, and one arrives on its target. In a state both
are the card that is moved. -/
structure Shift (move : Move) (popped pushed : Nat) (before after : State) : Prop where
  apart : move.source ≠ move.target
  pop : before.get move.source = popped :: after.get move.source
  push : after.get move.target = pushed :: before.get move.target
  others : ∀ stack, stack ≠ move.source → stack ≠ move.target → after.get stack = before.get stack

theorem State.shift_of_play {state next : State} {move : Move} (plays : state.play move = some next) :
    ∃ card, Shift move card card state next := by
  unfold State.play at plays
  split at plays
  · contradiction
  next card rest top =>
    split at plays
    · contradiction
    next apart =>
      cases plays
      exact ⟨card, apart, by simp [Three.get_set, apart, top], by simp, by simp +contextual [Three.get_set]⟩

theorem State.IsDeal.play {state next : State} {move : Move} {n : Nat} (deal : state.IsDeal n)
    (plays : state.play move = some next) : next.IsDeal n := by
  obtain ⟨card, apart, pop, push, others⟩ := State.shift_of_play plays
  refine List.Perm.trans (List.perm_iff_count.2 fun x => ?_) deal
  have left := others .left
  have middle := others .middle
  have right := others .right
  obtain ⟨source, target⟩ := move
  cases source <;> cases target <;> simp_all [Three.get, List.count_cons] <;> omega

/-- Every way to put `card` into a list. -/
def insertions (card : Nat) : List Nat → List (List Nat)
  | [] => [[card]]
  | top :: rest => (card :: top :: rest) :: (insertions card rest).map (top :: ·)

theorem mem_insertions (card : Nat) (above below : List Nat) :
    above ++ card :: below ∈ insertions card (above ++ below) := by
  induction above with
  | nil => cases below <;> simp [insertions]
  | cons top rest ih => simp [insertions, ih]

/-- Every way to deal these cards. -/
def deals : List Nat → List State
  | [] => [⟨[], [], []⟩]
  | card :: rest => (deals rest).flatMap fun state => Stack.all.flatMap fun stack =>
    (insertions card (state.get stack)).map (state.set stack)

theorem mem_deals {cards : List Nat} {state : State}
    (perm : (state.left ++ state.middle ++ state.right).Perm cards) : state ∈ deals cards := by
  induction cards generalizing state with
  | nil => cases state; simp_all [deals]
  | cons card rest ih =>
    have ⟨stack, lies⟩ : ∃ stack, card ∈ state.get stack := by
      have := perm.mem_iff.2 List.mem_cons_self
      simp only [List.mem_append] at this
      rcases this with (h | h) | h
      · exact ⟨.left, h⟩
      · exact ⟨.middle, h⟩
      · exact ⟨.right, h⟩
    obtain ⟨above, below, split⟩ := List.append_of_mem lies
    simp only [deals, List.mem_flatMap, List.mem_map]
    refine ⟨state.set stack (above ++ below), ih (List.perm_iff_count.2 fun x => ?_), stack, by simp,
      above ++ card :: below, by simpa using mem_insertions .., ?_⟩
    · have := perm.count_eq x
      cases stack <;> simp only [Three.get] at split <;>
        simp [Three.set, split, List.count_cons] at this ⊢ <;> omega
    · rw [← split]; cases stack <;> rfl

end Cardinal
