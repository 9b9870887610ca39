import Cardinal.Game.Cycle
import Cardinal.Picture.Picture

/-!
# Looking closer

Each function here lists the finer sketches of a sketch. Its theorem says that the list misses nothing:
whichever real state the sketch depicts, one of them depicts the finer picture of that state.
-/

namespace Cardinal.Sketch

variable {decks : Decks} {n : Nat} {sketch : Sketch} {g : Nat → Nat}

/-! ## One more card -/

/-- Moves the cards from `new` upward by one, to make room for a card of that number. -/
def spread (sketch : Sketch) (new : Nat) : Sketch :=
  ⟨sketch.picture.map fun card => if card < new then card else card + 1, sketch.size + 1⟩

/-- Every number that a card not yet placed can have: that of a known card, or one between two others. -/
def newCards (decks : Decks) (sketch : Sketch) : List (Sketch × Nat) :=
  let placed := sketch.picture.placed
  ((deck sketch.size).filter (· ∉ placed)).map (sketch, ·) ++
    (List.range' (decks.low + 1) (sketch.size + 1 - decks.low - decks.high)).map fun new =>
      (sketch.spread new, new)

/-- A real card between the images of two neighbours can be given a number of its own. -/
private theorem embeds_between {size below card : Nat} (embeds : Embeds decks n size g)
    (above : g below < card) (under : card < g (below + 1)) (inDeck : card ≤ n) :
    decks.low ≤ below ∧ below + decks.high ≤ size ∧
      Embeds decks n (size + 1) fun x => if x ≤ below then g x else if x = below + 1 then card else g (x - 1) := by
  have lt := embeds.lt_iff
  have notLow : decks.low ≤ below ∧ decks.low < card := by
    have := embeds.low below; have := embeds.low (below + 1); omega
  have inside : below ≤ size := by have := lt below (size + 1); have := embeds.beyond; omega
  have notHigh : below + decks.high ≤ size ∧ card + decks.high ≤ n := by
    have := embeds.high below; have := embeds.high (below + 1); have := lt size (below + 1)
    have := embeds.last; omega
  refine ⟨notLow.1, notHigh.1, ?_⟩
  generalize wider : (fun x => if x ≤ below then g x else if x = below + 1 then card else g (x - 1)) = f
  have side (x) : (x ≤ below ∧ f x = g x ∧ g x < card) ∨ (x = below + 1 ∧ f x = card) ∨
      (below + 1 < x ∧ f x = g (x - 1) ∧ card < g (x - 1)) := by
    have := lt below x; have := lt (x - 1) (below + 1)
    simp only [← wider]
    repeat' split
    all_goals omega
  refine ⟨⟨fun a b => ?_⟩, fun x => ?_, fun x => ?_, fun known => ?_, ?_⟩
  · have := lt a b; have := lt (a - 1) (b - 1)
    rcases side a with _ | _ | _ <;> rcases side b with _ | _ | _ <;> omega
  · have := embeds.low x
    rcases side x with _ | _ | _ <;> omega
  · have := embeds.high (x - 1)
    rcases side x with _ | _ | _ <;> omega
  · have := embeds.last known
    have := side (size + 1)
    rw [Nat.add_sub_cancel] at this
    omega
  · have := embeds.beyond
    have := side (size + 1 + 1)
    rw [Nat.add_sub_cancel] at this
    omega

theorem newCards_complete {real : Picture} {card : Nat} (depicts : sketch.Depicts decks n real)
    (inDeck : card ∈ deck n) (fresh : card ∉ real.placed) :
    ∃ wider new g, (wider, new) ∈ sketch.newCards decks ∧
      Embeds decks n wider.size g ∧ wider.picture.map g = real ∧ g new = card := by
  obtain ⟨g, embeds, rfl⟩ := depicts
  rw [mem_deck] at inDeck
  have beyond := embeds.beyond
  obtain ⟨new, reaches, least⟩ := exists_least id (P := (card ≤ g ·)) (a := sketch.size + 1) (by omega)
  obtain _ | below := new
  · have := embeds.low 0; omega
  simp only [newCards, List.mem_append, List.mem_map]
  by_cases hit : g (below + 1) = card
  · refine ⟨sketch, below + 1, g, .inl ⟨_, List.mem_filter.2 ⟨mem_deck.2 ?_, ?_⟩, rfl⟩, embeds, rfl, hit⟩
    · have := embeds.lt_iff (below + 1) (sketch.size + 1); omega
    · rwa [← hit, Picture.placed_map, embeds.mem_iff, ← decide_eq_true_eq (p := ¬ _)] at fresh
  · have above : g below < card := Nat.lt_of_not_le fun h => Nat.not_succ_le_self _ (least below h)
    obtain ⟨notLow, notHigh, wider⟩ := embeds_between embeds above (by omega) inDeck.2
    refine ⟨sketch.spread (below + 1), below + 1, _, .inr ⟨_, List.mem_range'_1.2 (by omega), rfl⟩,
      wider, ?_, by grind⟩
    rw [spread, Picture.map_map]
    congr 1; funext x
    grind

/-! ## How a stack goes on -/

/-- The sketch with these cards on `stack`, and each way in which the stack can go on. -/
def endings (watch : Watch) (stack : Stack) (shown buried : List Nat) (sketch : Sketch) : List Sketch :=
  watch.outcomes.filterMap fun below =>
    let pile : Pile := ⟨shown, below, buried⟩
    if pile.isPossible then some (sketch.withPile stack pile) else none

theorem endings_complete {watch : Watch} {extra : Nat} {names cards shown buried : List Nat} (stack : Stack)
    (embeds : Embeds decks n sketch.size g)
    (sameShown : shown.map g = (Pile.of watch extra names cards).shown)
    (sameBuried : buried.map g = (Pile.of watch extra names cards).buried) :
    ∃ finer ∈ sketch.endings watch stack shown buried,
      finer.Depicts decks n ((sketch.picture.map g).withPile stack (.of watch extra names cards)) := by
  let pile : Pile := ⟨shown, watch.trend (cards.drop extra), buried⟩
  have same : pile.map g = .of watch extra names cards := by
    simp only [Pile.map, pile, sameShown, sameBuried]; rfl
  have possible : pile.isPossible := by
    rw [← pile.isPossible_map embeds.toIncreasing, same, Pile.isPossible_of]
  exact ⟨sketch.withPile stack pile, List.mem_filterMap.2 ⟨_, watch.trend_mem _, if_pos possible⟩,
    g, embeds, same ▸ Picture.map_withPile ..⟩

/-- Every way to show a new card under those that `stack` shows. -/
def uncover (decks : Decks) (watch : Watch) (stack : Stack) (sketch : Sketch) : List Sketch :=
  (sketch.newCards decks).flatMap fun (wider, new) =>
    let pile := wider.picture.pile stack
    wider.endings watch stack (pile.shown ++ [new]) pile.buried

theorem uncover_complete {real : Picture} {watch : Watch} {extra card : Nat} {names cards : List Nat}
    (stack : Stack) (depicts : sketch.Depicts decks n real) (inDeck : card ∈ deck n)
    (fresh : card ∉ real.placed)
    (sameShown : (real.pile stack).shown ++ [card] = (Pile.of watch extra names cards).shown)
    (sameBuried : (real.pile stack).buried = (Pile.of watch extra names cards).buried) :
    ∃ finer ∈ sketch.uncover decks watch stack,
      finer.Depicts decks n (real.withPile stack (.of watch extra names cards)) := by
  obtain ⟨wider, new, g, listed, embeds, rfl, rfl⟩ := newCards_complete depicts inDeck fresh
  obtain ⟨finer, mem, depicts⟩ := endings_complete stack embeds
    (shown := (wider.picture.pile stack).shown ++ [new]) (buried := (wider.picture.pile stack).buried)
    (by rw [← sameShown]; simp [Pile.map]) (by rw [← sameBuried]; simp [Pile.map])
  exact ⟨finer, List.mem_flatMap.2 ⟨_, listed, mem⟩, depicts⟩

variable {lens : Lens} {names : List Nat} {state : State}

private theorem pile_of_map {real : Picture} {picture : Picture} (same : picture.map g = real) (stack : Stack) :
    (picture.pile stack).shown.map g = (real.pile stack).shown ∧
      (picture.pile stack).below = (real.pile stack).below ∧
      (picture.pile stack).buried.map g = (real.pile stack).buried := by
  simp [← same, Pile.map]

theorem Depicts.below {real : Picture} (depicts : sketch.Depicts decks n real) (stack : Stack) :
    (sketch.picture.pile stack).below = (real.pile stack).below :=
  have ⟨_, _, same⟩ := depicts
  (pile_of_map same stack).2.1

/-- Every way to tell `more` orders apart on `stack`. -/
def sharper (lens : Lens) (stack : Stack) (more : Watch) (sketch : Sketch) : List Sketch :=
  let pile := sketch.picture.pile stack
  let watch := lens.watch.get stack
  (sketch.endings (watch.join more) stack pile.shown pile.buried).filter fun finer =>
    watch.seen (finer.picture.pile stack).below = pile.below

theorem sharper_complete (stack : Stack) (more : Watch)
    (depicts : sketch.Depicts decks n (.of lens names state)) :
    ∃ finer ∈ sketch.sharper lens stack more,
      finer.Depicts decks n (.of (lens.sharpen stack more) names state) := by
  obtain ⟨g, embeds, same⟩ := depicts
  obtain ⟨shown, below, buried⟩ := Picture.pile_of .. ▸ pile_of_map same stack
  obtain ⟨finer, mem, depicts⟩ := endings_complete (watch := (lens.watch.get stack).join more) stack embeds
    shown buried
  have sharpened : (Picture.of lens names state).withPile stack
      (.of ((lens.watch.get stack).join more) (lens.extra.get stack) names (state.get stack)) =
      .of (lens.sharpen stack more) names state := by cases stack <;> rfl
  rw [same, sharpened] at depicts
  refine ⟨finer, List.mem_filter.2 ⟨mem, ?_⟩, depicts⟩
  simp [depicts.below, below, Lens.sharpen, Pile.of, Watch.seen_trend]

/-! ## A deeper window -/

/-- Every way to show one more card of `stack`: a new one, or the first buried name. -/
def deeper (decks : Decks) (lens : Lens) (stack : Stack) (sketch : Sketch) : List Sketch :=
  let pile := sketch.picture.pile stack
  let watch := lens.watch.get stack
  if pile.below = .nothing then [sketch] else
    let dug := match pile.buried with
      | [] => []
      | name :: rest => sketch.endings watch stack (pile.shown ++ [name]) rest
    (sketch.uncover decks watch stack ++ dug).filter fun finer =>
      ((finer.picture.pile stack).trim watch (lens.extra.get stack) finer.picture.names).below = pile.below

theorem deeper_complete (stack : Stack) (deal : state.IsDeal n)
    (depicts : sketch.Depicts decks n (.of lens names state)) :
    ∃ finer ∈ sketch.deeper decks lens stack, finer.Depicts decks n (.of (lens.deepen stack) names state) := by
  have deepened : Picture.of (lens.deepen stack) names state = (Picture.of lens names state).withPile stack
      (.of (lens.watch.get stack) (lens.extra.get stack + 1) names (state.get stack)) := by
    cases stack <;> rfl
  simp only [deeper, depicts.below, Picture.pile_of, Pile.below_of]
  split
  next short =>
    -- The whole stack is shown already.
    suffices same : Picture.of lens names state = .of (lens.deepen stack) names state from
      ⟨sketch, by simp, same ▸ depicts⟩
    refine Picture.ext_pile rfl fun other => ?_
    have none := (Pile.below_of (lens.watch.get stack) _ names _).2 short
    simp only [deepened, Picture.pile_withPile]
    split
    · subst other
      simp_all [Pile.of, List.take_of_length_le, List.drop_of_length_le, Nat.le_succ_of_le, Watch.trend]
    · rfl
  next long =>
    -- Hiding the card again gives the pile as it was, so the right candidate passes the filter.
    have passes {finer : Sketch} (depicts : finer.Depicts decks n (.of (lens.deepen stack) names state)) :
        ((finer.picture.pile stack).trim (lens.watch.get stack) (lens.extra.get stack) finer.picture.names).below
          = (lens.pile names stack (state.get stack)).below := by
      obtain ⟨g, embeds, same⟩ := depicts
      show (Pile.map g _).below = _
      rw [Pile.map_trim _ _ _ _ embeds.toIncreasing, ← Picture.pile_map, ← Picture.names_map, same, deepened]
      simp [Pile.trim_of]
    have inside := Nat.lt_of_not_le long
    have hiddenCards := List.drop_eq_getElem_cons inside
    have shownCards := List.take_succ_eq_append_getElem inside
    generalize (state.get stack)[lens.extra.get stack + 1] = card at hiddenCards shownCards
    have hidden : card ∈ (state.get stack).drop (lens.extra.get stack + 1) := by simp [hiddenCards]
    by_cases named : card ∈ names
    · obtain ⟨g, embeds, same⟩ := depicts
      obtain ⟨shown, -, buried⟩ := Picture.pile_of .. ▸ pile_of_map same stack
      simp only [Pile.of, hiddenCards, List.filter_cons, named, decide_true, if_true] at shown buried
      obtain ⟨name, rest, split, rfl, later⟩ := List.map_eq_cons_iff.1 buried
      obtain ⟨finer, mem, depicts⟩ := endings_complete (watch := lens.watch.get stack) stack embeds
        (shown := (sketch.picture.pile stack).shown ++ [name]) (by simp [Pile.of, shown, shownCards]) later
      rw [same, ← deepened] at depicts
      exact ⟨finer, by simp [split, mem, passes depicts], depicts⟩
    · obtain ⟨finer, mem, depicts⟩ := uncover_complete (watch := lens.watch.get stack)
        (extra := lens.extra.get stack + 1) (names := names) (cards := state.get stack) stack depicts
        (deal.mem_iff.2 ⟨stack, List.mem_of_mem_drop hidden⟩)
        (mt (Picture.hidden_mem_placed deal hidden).1 named)
        (by simp [Pile.of, shownCards]) (by simp [Pile.of, hiddenCards, named])
      rw [← deepened] at depicts
      exact ⟨finer, by simp [mem, passes depicts], depicts⟩

/-! ## One more name -/

def withName (sketch : Sketch) (card : Nat) : Sketch :=
  { sketch with picture.names := card :: sketch.picture.names }

/-- Every way to name one more card: one in the picture, or a new one under some window. -/
def namings (decks : Decks) (sketch : Sketch) : List Sketch :=
  sketch.picture.placed.map sketch.withName ++
    (sketch.newCards decks).flatMap fun (wider, new) => Stack.all.flatMap fun stack =>
      let pile := wider.picture.pile stack
      (insertions new pile.buried).filterMap fun buried =>
        let pile := { pile with buried }
        if pile.isPossible then some ((wider.withPile stack pile).withName new) else none

private theorem filter_named {card : Nat} {cards : List Nat} (old : card ∈ cards → card ∈ names) :
    cards.filter (· ∈ card :: names) = cards.filter (· ∈ names) :=
  List.filter_congr (by grind)

theorem namings_complete {card : Nat} (deal : state.IsDeal n) (inDeck : card ∈ deck n)
    (depicts : sketch.Depicts decks n (.of lens names state)) :
    ∃ finer ∈ sketch.namings decks, finer.Depicts decks n (.of lens (card :: names) state) := by
  by_cases placed : card ∈ (Picture.of lens names state).placed
  · -- The card is in the picture, and no pile changes.
    obtain ⟨g, embeds, same⟩ := depicts
    obtain ⟨old, mem, rfl⟩ := List.mem_map.1 (Picture.placed_map _ ▸ same ▸ placed)
    refine ⟨sketch.withName old, List.mem_append_left _ (List.mem_map_of_mem mem), g, embeds,
      Picture.ext_pile (congrArg (g old :: Picture.names ·) same) fun stack => ?_⟩
    show (sketch.picture.map g).pile stack = _
    simp only [same, Picture.pile_of, Pile.of,
      filter_named fun hidden => (Picture.hidden_mem_placed deal hidden).1 placed]
  · -- The card is hidden in one stack, somewhere among the buried names.
    obtain ⟨stack, lies⟩ := deal.mem_iff.1 inDeck
    have hidden : card ∈ (state.get stack).drop (lens.extra.get stack + 1) := by
      rw [← List.take_append_drop (lens.extra.get stack + 1) (state.get stack)] at lies
      exact (List.mem_append.1 lies).resolve_left fun shown =>
        placed (Picture.mem_placed.2 ⟨stack, .inl (by simpa [Pile.of] using shown)⟩)
    have unnamed := mt (Picture.hidden_mem_placed deal hidden).2 placed
    obtain ⟨upper, lower, split⟩ := List.append_of_mem hidden
    have once : card ∉ upper ∧ card ∉ lower := by
      have := split ▸ (deal.nodup stack).sublist (List.drop_sublist (lens.extra.get stack + 1) _)
      grind
    obtain ⟨wider, new, g, listed, embeds, same, rfl⟩ := newCards_complete depicts inDeck placed
    obtain ⟨shown, below, buried⟩ := Picture.pile_of .. ▸ pile_of_map same stack
    simp only [Pile.of, split, List.filter_append, List.filter_cons, unnamed] at shown below buried
    obtain ⟨over, under, halves, sameOver, sameUnder⟩ := List.map_eq_append_iff.1 buried
    let pile := { wider.picture.pile stack with buried := over ++ new :: under }
    have samePile : pile.map g = lens.pile (g new :: names) stack (state.get stack) := by
      simp only [Pile.of, split, List.filter_append, List.filter_cons,
        filter_named (absurd · once.1), filter_named (absurd · once.2)]
      simp [pile, Pile.map, shown, below, sameOver, sameUnder]
    have possible : pile.isPossible := by
      rw [← pile.isPossible_map embeds.toIncreasing, samePile, Pile.isPossible_of]
    refine ⟨(wider.withPile stack pile).withName new, List.mem_append_right _ ?_, g, embeds,
      Picture.ext_pile (congrArg (g new :: Picture.names ·) same) fun other => ?_⟩
    · exact List.mem_flatMap.2 ⟨_, listed, List.mem_flatMap.2 ⟨stack, stack.mem_all,
        List.mem_filterMap.2 ⟨over ++ new :: under, halves ▸ mem_insertions .., if_pos possible⟩⟩⟩
    show ((wider.picture.withPile stack pile).map g).pile other = _
    simp only [Picture.map_withPile, same, samePile, Picture.pile_withPile, Picture.pile_of]
    split
    next here => rw [here]
    next elsewhere =>
      simp only [Pile.of, filter_named fun there =>
        absurd (deal.same_stack (List.mem_of_mem_drop there) lies) elsewhere]

end Cardinal.Sketch
