import Cardinal.Game.Stacks

/-! A formula for each sight that does not speak of the hidden cards. -/

namespace Cardinal

/-- `Sight.see`, from the order of the tops and their distances from the ends of the deck. -/
def Sight.formula (sight : Sight) (n : Nat) (tops : List Nat) (card : Nat) : Nat :=
  match sight with
  | .order => rank tops card
  | .low => min card (rank tops card + (3 - tops.length))
  | .high => max (3 - (n - card)) (rank tops card)
  | .exact known => if card ≤ known then card else known + rank (tops.filter (known < ·)) card

private theorem countP_take {p : Nat → Bool} {cards : List Nat}
    (comeFirst : cards.Pairwise fun a b => p b → p a) (k : Nat) :
    (cards.take k).countP p = min k (cards.countP p) := by
  induction cards generalizing k with
  | nil => simp
  | cons card rest ih =>
    have ⟨first, later⟩ := List.pairwise_cons.1 comeFirst
    cases k with
    | zero => simp
    | succ k =>
      by_cases counts : p card
      · simp [counts, ih later]
      · have none : rest.countP p = 0 := List.countP_eq_zero.2 fun b mem h => counts (first b mem h)
        simp [counts, ih later, none]

private theorem rank_deck (n card : Nat) : rank (deck n) card = min card n := by
  induction n with
  | zero => simp [rank, deck]
  | succ n ih =>
    simp only [rank, deck] at ih
    simp only [rank, deck, List.range'_1_concat, List.countP_append, ih, List.countP_singleton,
      decide_eq_true_eq]
    split <;> omega

private theorem rank_add_larger (cards : List Nat) (card : Nat) :
    rank cards card + cards.countP (card < ·) = cards.length := by
  simpa [rank] using (List.length_eq_countP_add_countP (· ≤ card) (l := cards)).symm

theorem State.tops_sublist (state : State) :
    state.tops.Sublist (state.left ++ state.middle ++ state.right) :=
  ((List.take_sublist ..).append (List.take_sublist ..)).append (List.take_sublist ..)

theorem Sight.see_eq_formula (sight : Sight) {state : State} {n card : Nat} (deal : state.IsDeal n)
    (large : 3 ≤ n) (top : card ∈ state.tops) :
    sight.see n state.tops card = sight.formula n state.tops card := by
  have few : state.tops.length ≤ 3 := by simp [State.tops]; omega
  have nodup := state.tops_sublist.nodup ((List.Perm.nodup_iff deal).2 (deck_nodup n))
  have within {x} (h : x ∈ state.tops) := (List.Perm.mem_iff deal).1 (state.tops_sublist.mem h)
  have inDeck := mem_deck.1 (within top)
  generalize state.tops = tops at *
  let hidden := (deck n).filter (· ∉ tops)
  have increasing : hidden.Pairwise (· < ·) := (deck_increasing n).filter _
  have whole : (tops ++ hidden).Perm (deck n) := by
    refine (List.perm_ext_iff_of_nodup ?_ (deck_nodup n)).2 (by grind)
    exact List.nodup_append.2 ⟨nodup, (deck_nodup n).filter _, by grind⟩
  have ranks : rank tops card + rank hidden card = min card n := by
    rw [← rank_deck, rank, rank, rank, ← whole.countP_eq, List.countP_append]
  have lengths : tops.length + hidden.length = n := by simpa [deck] using whole.length_eq
  cases sight with
  | order | exact => rfl
  | low =>
    have := countP_take (p := (· ≤ card)) (increasing.imp (by grind)) (3 - tops.length)
    show rank (tops ++ hidden.take _) card = min _ _
    simp only [rank, List.countP_append] at *
    omega
  | high =>
    have larger := countP_take (p := (card < ·)) (cards := hidden.reverse)
      (List.pairwise_reverse.2 (increasing.imp (by grind))) (3 - tops.length)
    have ofFillers := rank_add_larger (hidden.reverse.take (3 - tops.length)) card
    have ofHidden := rank_add_larger hidden card
    show rank (tops ++ hidden.reverse.take _) card = max _ _
    simp only [rank, List.countP_append, List.countP_reverse, List.length_take,
      List.length_reverse] at *
    omega

end Cardinal
