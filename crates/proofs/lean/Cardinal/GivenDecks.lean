import Cardinal.Game.Loop
import Cardinal.Picture.Views

/-!
# What the decks of three to five cards show

Suppose that a loop moves only the two cards that the policy knows by value. Of the others, at most one
in each stack ever comes into sight. So with six cards or more there is one to spare, and without it the
loop is a loop of a smaller deck. A policy that sorts three to five cards therefore has no such loop.
-/

namespace Cardinal

/-- In a deck of `n`, the policy knows this card by its value. -/
def Decks.isKnown (decks : Decks) (n card : Nat) : Bool := card ≤ decks.low ∨ n - card < decks.high

theorem Embeds.isKnown_eq {decks : Decks} {n size : Nat} {g : Nat → Nat} (embeds : Embeds decks n size g) (card : Nat) :
    decks.isKnown n (g card) = decks.isKnown size card := by
  have := embeds.low card
  have := embeds.high card
  simp only [Decks.isKnown, decide_eq_decide]
  omega

/-! ## Taking a card out -/

/-- What a card is called once `gone` has left the deck. -/
private def lower (gone card : Nat) : Nat := if card < gone then card else card - 1

/-- What it was called before. -/
private def raise (gone card : Nat) : Nat := if card < gone then card else card + 1

private def without (gone : Nat) (cards : List Nat) : List Nat := (cards.filter (· ≠ gone)).map (lower gone)

variable {decks : Decks} {n gone : Nat} {state next : State}

private theorem raise_embeds (inDeck : gone ≤ n + 1) (unknown : ¬ decks.isKnown (n + 1) gone) :
    Embeds decks (n + 1) n (raise gone) := by
  simp only [Decks.isKnown, decide_eq_true_eq] at unknown
  refine ⟨⟨fun _ _ => ?_⟩, fun _ => ?_, fun _ => ?_, fun _ => ?_, ?_⟩ <;> grind [raise]

private theorem head_without {cards : List Nat} (unseen : cards.head? ≠ some gone) :
    cards.head? = (without gone cards).head?.map (raise gone) := by
  cases cards with
  | nil => rfl
  | cons top rest =>
    have : top ≠ gone := by simpa using unseen
    simp only [without, List.filter_cons, ne_eq, this, not_false_eq_true, decide_true, if_true, List.map_cons,
      List.head?_cons, Option.map_some, Option.some.injEq]
    grind [raise, lower]

private theorem deal_without (deal : state.IsDeal (n + 1)) (inDeck : gone ∈ deck (n + 1)) :
    State.IsDeal (state.map (without gone)) n := by
  have perm : (without gone (state.left ++ state.middle ++ state.right)).Perm (without gone (deck (n + 1))) :=
    (List.Perm.filter _ deal).map _
  have nodup : (without gone (deck (n + 1))).Nodup :=
    List.pairwise_map.2 (List.pairwise_filter.2 ((deck_increasing _).imp (by grind [lower])))
  refine .trans (by simpa [without, Three.map] using perm) <|
    (List.perm_ext_iff_of_nodup nodup (deck_nodup n)).2 fun card => ?_
  simp only [without, List.mem_map, List.mem_filter, mem_deck, decide_eq_true_eq] at inDeck ⊢
  exact ⟨by grind [lower], fun _ => ⟨raise gone card, by grind [raise, lower]⟩⟩

private theorem play_without {move : Move} (plays : state.play move = some next)
    (unseen : (state.get move.source).head? ≠ some gone) :
    State.play (state.map (without gone)) move = some (next.map (without gone)) := by
  simp only [State.play, Three.get_map] at plays ⊢
  cases cards : state.get move.source with
  | nil => simp [cards] at plays
  | cons top rest =>
    have : top ≠ gone := by simpa [cards] using unseen
    obtain ⟨apart, rfl⟩ : _ ∧ _ := by simpa [cards] using plays
    simp [without, this, apart, Three.map_set]

/-! ## A card to spare -/

/-- It is on top of none of the `bases`, and it is not the only thing out of order in the left one. -/
private structure IsSpare (gone : Nat) (bases : State) : Prop where
  unseen : ∀ stack, (bases.get stack).head? ≠ some gone
  harmless : bases.middle = [] → bases.right = [] →
    (bases.left.filter (· ≠ gone)).Pairwise (· < ·) → bases.left.Pairwise (· < ·)

/-- Three cards at most are needed: the tops, or else the left top and two that are out of order. -/
private theorem exists_needed (bases : State) :
    ∃ a b c, ∀ gone, gone ≠ a → gone ≠ b → gone ≠ c → IsSpare gone bases := by
  obtain ⟨left, middle, right⟩ := bases
  by_cases disorder : middle = [] ∧ right = [] ∧ ¬ left.Pairwise (· < ·)
  · obtain ⟨rfl, rfl, unsorted⟩ := disorder
    obtain ⟨upper, under, pair, falls⟩ : ∃ upper under, [upper, under].Sublist left ∧ under ≤ upper := by
      simpa [List.pairwise_iff_forall_sublist] using unsorted
    refine ⟨left.head?.getD 0, upper, under, fun gone _ first second => ⟨?_, fun _ _ sorted => ?_⟩⟩
    · rintro (_ | _ | _) <;> grind [Three.get]
    · have := sorted.sublist (pair.filter _)
      simp [first.symm, second.symm] at this
      omega
  · refine ⟨left.head?.getD 0, middle.head?.getD 0, right.head?.getD 0, fun gone _ _ _ => ⟨?_, by grind⟩⟩
    rintro (_ | _ | _) <;> grind [Three.get]

private theorem exists_spare (bases : State) (few : decks.low + decks.high ≤ 2) (large : 6 ≤ n) :
    ∃ gone ∈ deck n, ¬ decks.isKnown n gone ∧ IsSpare gone bases := by
  obtain ⟨a, b, c, spare⟩ := exists_needed bases
  have ⟨more, _, _, first, second, third⟩ :
      ∃ more, 1 ≤ more ∧ more ≤ 4 ∧ decks.low + more ≠ a ∧ decks.low + more ≠ b ∧ decks.low + more ≠ c :=
    Classical.byContradiction fun none => by
      have := not_exists.1 none
      have := this 1; have := ‹∀ _, _› 2; have := ‹∀ _, _› 3; have := ‹∀ _, _› 4
      omega
  exact ⟨_, mem_deck.2 (by omega), by simp [Decks.isKnown]; omega, spare _ first second third⟩

/-- What lies under the known cards at the top of each stack. -/
private def bases (decks : Decks) (n : Nat) (state : State) : State := state.map (·.dropWhile (decks.isKnown n))

section
variable (unknown : ¬ decks.isKnown n gone) (spare : IsSpare gone (bases decks n state))
include unknown spare

private theorem top_ne_spare (stack : Stack) : (state.get stack).head? ≠ some gone := fun top => by
  obtain ⟨rest, cards⟩ := List.head?_eq_some_iff.1 top
  exact spare.unseen stack (by simp [bases, cards, unknown])

private theorem goal_of_goal_without {m : Nat} (deal : state.IsDeal n) (done : state.map (without gone) = goal m) :
    state = goal n := by
  have empty (stack) (none : (goal m).get stack = []) : state.get stack = [] := by
    have := head_without (top_ne_spare unknown spare stack)
    rw [← Three.get_map _ _ (without gone), done, none] at this
    simpa using this
  have noMiddle : state.middle = [] := empty .middle rfl
  have noRight : state.right = [] := empty .right rfl
  have sorted : (state.left.filter (· ≠ gone)).Pairwise (· < ·) := by
    have left : without gone state.left = deck m := congrArg Three.left done
    exact (List.pairwise_map.1 (left ▸ deck_increasing m)).imp (by grind [lower])
  have unseen := spare.unseen .left
  have harmless := spare.harmless (by simp [bases, Three.map, noMiddle]) (by simp [bases, Three.map, noRight])
  refine deal.eq_goal noMiddle noRight ?_
  simp only [bases, Three.map, Three.get] at unseen harmless
  generalize state.left = cards at sorted unseen harmless
  induction cards with
  | nil => exact .nil
  | cons top rest ih =>
    by_cases known : decks.isKnown n top
    · have : top ≠ gone := fun same => unknown (same ▸ known)
      simp only [List.dropWhile_cons, known, if_true] at unseen harmless
      rw [List.filter_cons_of_pos (by simpa), List.pairwise_cons] at sorted
      have later := ih sorted.2 unseen harmless
      cases rest with
      | nil => simp
      | cons second rest =>
        have : second ≠ gone := fun same => unseen (by simp [same, unknown])
        have rises := sorted.1 second (by simpa)
        refine .cons (List.forall_mem_cons.2 ⟨rises, fun card lies => ?_⟩) later
        exact Nat.lt_trans rises (List.rel_of_pairwise_cons later lies)
    · simp only [List.dropWhile_cons, known] at harmless
      exact harmless sorted

end

/-! ## The theorem -/

/-- The loop moves a card that the policy does not know by value. -/
def Loop.MovesUnknown (loop : Loop n) (decks : Decks) : Prop :=
  ∃ t card, ((loop.state t).get (loop.move t).source).head? = some card ∧ ¬ decks.isKnown n card

private theorem bases_stay (loop : Loop n) (onlyKnown : ¬ loop.MovesUnknown decks) (t : loop.Time) :
    bases decks n (loop.state t) = bases decks n (loop.state loop.start) := by
  refine (loop.connected loop.start t).keeps
    (P := fun t => bases decks n (loop.state t) = bases decks n (loop.state loop.start)) rfl fun t same => ?_
  obtain ⟨card, shift⟩ := State.shift_of_play (loop.plays t)
  have known : decks.isKnown n card := Classical.byContradiction fun unknown =>
    onlyKnown ⟨t, card, by simp [shift.pop], unknown⟩
  refine .trans (Three.ext_get fun stack => ?_) same
  simp only [bases, Three.get_map]
  by_cases source : stack = (loop.move t).source
  · simp [source, shift.pop, known]
  by_cases target : stack = (loop.move t).target
  · simp [target, shift.push, known]
  · rw [shift.others stack source target]

theorem Loop.Traps.movesUnknown {policy : Policy} {sight : Sight} {limit : Option Nat} {least : Nat} {loop : Loop n}
    (traps : loop.Traps policy sight limit) (small : SortsSmallDecks policy sight limit)
    (few : (sight.decks least).low + (sight.decks least).high ≤ 2) (three : 3 ≤ n) :
    loop.MovesUnknown (sight.decks least) := by
  induction n with
  | zero => omega
  | succ n ih =>
    by_cases given : n + 1 ≤ 5
    · exact absurd (small _ three given) traps.not_sorts
    refine Classical.byContradiction fun onlyKnown => ?_
    obtain ⟨gone, inDeck, unknown, spare⟩ :=
      exists_spare (bases (sight.decks least) (n + 1) (loop.state loop.start)) few (show 6 ≤ n + 1 by omega)
    have spare (t) : IsSpare gone (bases _ _ (loop.state t)) := bases_stay loop onlyKnown t ▸ spare
    have unseen (t) := top_ne_spare unknown (spare t)
    have embeds := raise_embeds (mem_deck.1 inDeck).2 unknown
    let smaller : Loop n :=
      { toCycle := loop.toCycle
        state := fun t => (loop.state t).map (without gone)
        move := loop.move
        deal := fun t => deal_without (loop.deal t) inDeck
        plays := fun t => play_without (loop.plays t) (unseen t _) }
    have heads (t stack) : ((loop.state t).get stack).head? = ((smaller.state t).get stack).head?.map (raise gone) := by
      simpa only [smaller, Three.get_map] using head_without (unseen t stack)
    have stillTraps : smaller.Traps policy sight limit := fun t => by
      obtain ⟨fits, unsorted, chosen⟩ := traps t
      refine ⟨fun room limited => Nat.le_trans ?_ (fits room limited),
        mt (goal_of_goal_without unknown (spare t) (loop.deal t)) unsorted, ?_⟩
      · simpa [smaller, Three.map, without] using List.length_filter_le ..
      · have same : Embeds (sight.decks least) n n id := ⟨⟨fun _ _ => .rfl⟩, by simp, by simp, by simp, by simp⟩
        rwa [← same.view_eq (shown := smaller.state t) (by simp) (smaller.deal t) (by omega),
          embeds.view_eq (heads t) (loop.deal t) three]
    obtain ⟨t, card, moved, unknown⟩ := ih stillTraps (by omega)
    exact onlyKnown ⟨t, raise gone card, (heads t _).trans (congrArg _ moved), embeds.isKnown_eq card ▸ unknown⟩

end Cardinal
