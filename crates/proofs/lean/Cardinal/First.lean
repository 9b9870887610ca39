import Cardinal.GivenDecks
import Cardinal.Graph.Prune
import Cardinal.Picture.Refine

/-!
# The first graph

It has a scene for every move on offer, in every state of every large deck but the goal.
-/

namespace Cardinal

/-- The top cards alone, and whether the left stack rises, since that tells the goal. -/
def Lens.first : Lens := ⟨⟨0, 0, 0⟩, ⟨.rising, .none, .none⟩⟩

/-- Every way to fill a stack that the sketch leaves blank. -/
def Sketch.fill (decks : Decks) (stack : Stack) (sketch : Sketch) : List Sketch :=
  sketch :: sketch.uncover decks (Lens.first.watch.get stack) stack

def Decks.sketches (decks : Decks) : List Sketch :=
  let blank : Sketch := ⟨⟨⟨.empty, .empty, .empty⟩, []⟩, decks.low + decks.high⟩
  ((blank.fill decks .left).flatMap (·.fill decks .middle)).flatMap (·.fill decks .right)

def Picture.isGoal (picture : Picture) : Bool :=
  ((picture.pile .left).below = .nothing ∨ (picture.pile .left).below = .rising) ∧
    (picture.pile .middle).shown.length = 0 ∧ (picture.pile .right).shown.length = 0

/-- The fewest cards that the stack can have. -/
def Pile.least (pile : Pile) : Nat := pile.shown.length + if pile.below = .nothing then 0 else 1

/-- Whether a deck of `least` cards or more can look like this, with the middle within its limit. -/
def Picture.isPossible (picture : Picture) (limit : Option Nat) (least : Nat) : Bool :=
  let height stack := (picture.pile stack).least
  (Stack.all.any (fun stack => (picture.pile stack).below ≠ .nothing) ||
      least ≤ height .left + height .middle + height .right) &&
    limit.all fun room => height .middle ≤ room ∧ (height .left + height .right = 0 → least ≤ room)

/-- Under a limit nothing may go onto a card in the middle, since the middle may be full under it. -/
def Picture.allows (picture : Picture) (limit : Option Nat) (move : Move) : Bool :=
  move.source ≠ move.target ∧ 0 < (picture.pile move.source).shown.length ∧
    (move.target = .middle → ∀ room ∈ limit, 0 < room ∧ (picture.pile .middle).shown.length = 0)

namespace Claim
variable (claim : Claim) (least : Nat)

def nodes : List Sketch :=
  (claim.sight.decks least).sketches.filter fun node =>
    node.picture.isPossible claim.limit least && !node.picture.isGoal

/-- Whether the node has a move on offer, and each is legal and has room. -/
def movesOn (node : Sketch) : Bool :=
  let offers := claim.offers (node.view claim.sight)
  !offers.isEmpty && offers.all (node.picture.allows claim.limit)

/-- If the small decks are given, the loop has a duty from the start: to move a card that is not known. -/
def firstDuties (sketch : Sketch) (move : Move) : List Nat :=
  let isUnknown card := !(claim.sight.decks least).isKnown sketch.size card
  if claim.givenSmallDecks ∧ (sketch.picture.top move.source).any isUnknown then [0] else []

def firstScenes : List Scene :=
  (claim.nodes least).flatMap fun node => (claim.offers (node.view claim.sight)).flatMap fun move =>
    ((node.deeper (claim.sight.decks least) .first move.source).filter (·.picture.isPossible claim.limit least)).map
      fun sketch => { sketch, move, duties := claim.firstDuties least sketch move, parent := 0 }

def firstFrame : Frame := ⟨claim.sight.decks least, .first, claim.givenSmallDecks.toNat⟩

end Claim

variable {claim : Claim} {sketch : Sketch} {decks : Decks} {lens : Lens} {state : State} {least n : Nat}

private theorem fill_complete {partly : State} (stack : Stack) (deal : state.IsDeal n)
    (depicts : sketch.Depicts decks n (.of .first [] partly)) (blank : partly.get stack = [])
    (agrees : ∀ other, partly.get other = [] ∨ partly.get other = state.get other) :
    ∃ fuller ∈ sketch.fill decks stack, fuller.Depicts decks n (.of .first [] (partly.set stack (state.get stack))) := by
  cases cards : state.get stack with
  | nil => exact ⟨sketch, List.mem_cons_self, by
      rwa [show partly.set stack [] = partly by rw [← blank]; cases stack <;> rfl]⟩
  | cons card rest =>
    have lies : card ∈ state.get stack := by simp [cards]
    have fresh : card ∉ (Picture.of .first [] partly).placed := by
      simp only [Picture.mem_placed, Picture.pile_of, Pile.of, List.mem_filter, List.not_mem_nil, decide_false,
        Bool.false_eq_true, and_false, or_false, not_exists]
      intro other shown
      have there := List.mem_of_mem_take shown
      rcases agrees other with none | same
      · simp [none] at there
      · obtain rfl := deal.same_stack lies (same ▸ there)
        simp [blank] at there
    obtain ⟨fuller, mem, depicts⟩ := Sketch.uncover_complete (watch := Lens.first.watch.get stack) (extra := 0)
      (names := []) (cards := card :: rest) stack depicts (deal.mem_iff.2 ⟨_, lies⟩) fresh
      (by simp [Pile.of, blank]) (by simp [Pile.of, blank])
    exact ⟨fuller, List.mem_cons_of_mem _ mem, by cases stack <;> exact depicts⟩

private theorem sketches_complete (deal : state.IsDeal n) (room : decks.high = 0 ∨ decks.low + decks.high ≤ n) :
    ∃ sketch ∈ decks.sketches, sketch.Depicts decks n (.of .first [] state) := by
  have blank : Sketch.Depicts ⟨⟨⟨.empty, .empty, .empty⟩, []⟩, decks.low + decks.high⟩ decks n
      (.of .first [] ⟨[], [], []⟩) := by
    refine ⟨fun x => if x ≤ decks.low then x else x + (n - (decks.low + decks.high)),
      ⟨⟨fun _ _ => ?_⟩, fun _ => ?_, fun _ => ?_, fun _ => ?_, ?_⟩, rfl⟩
    all_goals
      try dsimp only
      repeat' split
      all_goals omega
  obtain ⟨left, first, depicts⟩ := fill_complete .left deal blank rfl (by rintro (_ | _ | _) <;> exact .inl rfl)
  obtain ⟨middle, second, depicts⟩ := fill_complete .middle deal depicts rfl
    (by rintro (_ | _ | _) <;> simp [Three.get, Three.set])
  obtain ⟨right, third, depicts⟩ := fill_complete .right deal depicts rfl
    (by rintro (_ | _ | _) <;> simp [Three.get, Three.set])
  exact ⟨right, List.mem_flatMap.2 ⟨_, List.mem_flatMap.2 ⟨_, first, second⟩, third⟩, depicts⟩

private theorem isPossible_of_depicts (depicts : sketch.Depicts decks n (.of lens [] state))
    (unfinished : claim.Unfinished n state) (large : least ≤ n) : sketch.picture.isPossible claim.limit least := by
  have height (stack) : (sketch.picture.pile stack).least ≤ (state.get stack).length ∧
      ((sketch.picture.pile stack).least = 0 ∨ (sketch.picture.pile stack).below = .nothing →
        (sketch.picture.pile stack).least = (state.get stack).length) := by
    simp only [Pile.least, depicts.height, depicts.below, Picture.pile_of, Pile.below_of]
    split <;> omega
  have left := height .left
  have middle := height .middle
  have right := height .right
  have total := unfinished.deal.heights
  have fits := unfinished.fits
  simp only [Three.get] at left middle right
  simp only [Picture.isPossible, Stack.all, Bool.and_eq_true, Option.all_eq_true, decide_eq_true_eq]
  refine ⟨?_, fun room limited => ?_⟩
  · clear height; simp; grind
  · have := fits room limited
    have := fun none => left.2 (.inl none)
    have := fun none => right.2 (.inl none)
    have := middle.1
    omega

private theorem goal_of_isGoal (depicts : sketch.Depicts decks n (.of .first [] state)) (deal : state.IsDeal n)
    (isGoal : sketch.picture.isGoal) : state = goal n := by
  simp only [Picture.isGoal, decide_eq_true_eq, depicts.height, depicts.below, Picture.pile_of] at isGoal
  obtain ⟨left, middle, right⟩ := state
  obtain ⟨rises, noMiddle, noRight⟩ := isGoal
  obtain rfl : middle = [] := by simpa [Three.get] using noMiddle
  obtain rfl : right = [] := by simpa [Three.get] using noRight
  have sorted : left.Pairwise (· < ·) := by
    refine rises.elim (fun short => ?_) (Watch.trend_rising (watch := .rising))
    match left, (Watch.trend_nothing .rising left).1 short with
    | [], _ | [_], _ => simp
  exact deal.eq_goal rfl rfl sorted

private theorem nodes_complete (unfinished : claim.Unfinished n state) (three : 3 ≤ least) (large : least ≤ n) :
    ∃ node ∈ claim.nodes least, node.Depicts (claim.sight.decks least) n (.of .first [] state) ∧
      node.view claim.sight = claim.sight.view n state := by
  obtain ⟨node, mem, depicts⟩ := sketches_complete (decks := claim.sight.decks least) unfinished.deal
    (by cases claim.sight <;> simp [Sight.decks]; omega)
  have unsorted := mt (goal_of_isGoal depicts unfinished.deal) unfinished.unsorted
  exact ⟨node, by simp [Claim.nodes, mem, unsorted, isPossible_of_depicts depicts unfinished large], depicts,
    depicts.view unfinished.deal (by omega)⟩

theorem Claim.neverStuck (movesOn : (claim.nodes least).all claim.movesOn) (three : 3 ≤ least) (large : least ≤ n) :
    claim.NeverStuck n := by
  intro state unfinished
  obtain ⟨node, mem, depicts, view⟩ := nodes_complete unfinished three large
  have movesOn := List.all_eq_true.1 movesOn node mem
  simp only [Claim.movesOn, view, Bool.and_eq_true, List.all_eq_true] at movesOn
  refine ⟨by simpa using movesOn.1, fun move offered => ?_⟩
  obtain ⟨apart, hasCard, hasRoom⟩ := of_decide_eq_true (movesOn.2 move offered)
  rw [depicts.height] at hasCard hasRoom
  obtain ⟨next, plays⟩ : ∃ next, state.play move = some next := by
    cases cards : state.get move.source <;> simp [State.play, cards, apart] at hasCard ⊢
  obtain ⟨card, shift⟩ := State.shift_of_play plays
  refine ⟨next, plays, fun room limited => ?_⟩
  have fits : (state.get .middle).length ≤ room := unfinished.fits room limited
  show (next.get .middle).length ≤ room
  by_cases target : move.target = .middle
  · have := hasRoom target room limited
    rw [← target, shift.push, target, List.length_cons]; omega
  by_cases source : move.source = .middle
  · rw [← source, shift.pop, source, List.length_cons] at fits; omega
  · rwa [shift.others _ (Ne.symm source) (Ne.symm target)]

theorem Claim.firstScenes_complete {loop : Loop n} (allows : claim.Allows loop) (three : 3 ≤ least)
    (large : least ≤ n) (dutiful : claim.givenSmallDecks → loop.MovesUnknown (claim.sight.decks least)) :
    ∃ walk, (claim.firstFrame least).Follows loop [] walk ∧ ∀ t, walk t ∈ claim.firstScenes least := by
  have shown (t) : ∃ scene ∈ claim.firstScenes least, scene.Shows (claim.sight.decks least) .first [] loop t := by
    obtain ⟨unfinished, offered⟩ := allows t
    obtain ⟨node, mem, depicts, view⟩ := nodes_complete unfinished three large
    obtain ⟨sketch, deeper, depicts⟩ := Sketch.deeper_complete (loop.move t).source unfinished.deal depicts
    exact ⟨_, List.mem_flatMap.2 ⟨node, mem, List.mem_flatMap.2 ⟨_, view ▸ offered,
      List.mem_map_of_mem (List.mem_filter.2 ⟨deeper, isPossible_of_depicts depicts unfinished large⟩)⟩⟩, rfl, depicts⟩
  obtain ⟨walk, good⟩ := Classical.axiomOfChoice shown
  refine ⟨walk, ⟨by simp only [firstFrame]; cases claim.sight <;> exact large, fun t => (good t).2,
    fun duty small => ?_⟩, fun t => (good t).1⟩
  obtain ⟨given, rfl⟩ : claim.givenSmallDecks ∧ duty = 0 := by
    cases given : claim.givenSmallDecks <;> simp [firstFrame, given] at small ⊢; omega
  obtain ⟨t, card, moved, unknown⟩ := dutiful given
  have duties : (walk t).duties = claim.firstDuties least (walk t).sketch (walk t).move := by
    have listed := (good t).1
    simp only [firstScenes, List.mem_flatMap, List.mem_map] at listed
    obtain ⟨_, _, _, _, _, _, same⟩ := listed
    rw [← same]
  obtain ⟨g, embeds, same⟩ := (good t).2.depicts
  rw [← Picture.top_of (lens := Lens.first.deepen (loop.move t).source) (names := [])] at moved
  simp only [← same, Picture.top_map, Option.map_eq_some_iff] at moved
  obtain ⟨top, isTop, rfl⟩ := moved
  exact ⟨t, by simpa [duties, firstDuties, given, (good t).2.move, isTop, embeds.isKnown_eq] using unknown⟩

end Cardinal
