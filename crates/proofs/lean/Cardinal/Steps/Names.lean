import Cardinal.Picture.Places
import Cardinal.Steps.Closer

/-!
# Steps that name a card

The loop with any one of its cards named is still a loop. The four steps differ in the card that they choose.
-/

namespace Cardinal

/-- The card that was named last. -/
def Picture.name (picture : Picture) : Nat := picture.names.headD 0

/-- The ways to name a card that are `allowed`, and whether each `does` the duty. -/
@[inline] def Scene.namings (scene : Scene) (decks : Decks) (allowed does : Sketch → Bool) : List (Sketch × Bool) :=
  (scene.sketch.namings decks).filterMap fun finer => if allowed finer then some (finer, does finer) else none

variable {frame : Frame} {n : Nat} {loop : Loop n} {names : List Nat} {walk : loop.Time → Scene} {graph : Graph}
  {inner : Thinning}

/-- The picture of the loop's move at time `t`. -/
abbrev Loop.picture (loop : Loop n) (lens : Lens) (names : List Nat) (t : loop.Time) : Picture :=
  .ofMove lens (loop.move t) names (loop.state t)

private theorem name_of_map {picture : Picture} {g : Nat → Nat} {lens : Lens} {card : Nat} {state : State}
    (same : picture.map g = .of lens (card :: names) state) : g picture.name = card := by
  obtain ⟨name, rest, split, named, -⟩ := List.map_eq_cons_iff.1 (congrArg Picture.names same)
  simpa [Picture.name, split] using named

/-- To name `card` in the loop, it is enough that its scenes are allowed, and that one does the duty. -/
theorem Graph.named_complete {allowed does : Scene → Sketch → Bool} {card : Nat}
    (follows : frame.Follows loop names walk) (carries : graph.Carries walk) (sound : inner.Sound)
    (inDeck : card ∈ deck n) (moment : loop.Time)
    (fits : ∀ t (finer : Sketch) g, Embeds frame.decks n finer.size g → g finer.picture.name = card →
      finer.picture.map g = loop.picture frame.lens (card :: names) t →
      allowed (walk t) finer ∧ (t = moment → does (walk t) finer))
    (t : loop.Time) :
    ∃ scene ∈ graph.closer frame frame.lens inner fun scene => scene.namings frame.decks (allowed scene) (does scene),
      scene.parent = (walk t).id ∧ scene.sketch.Depicts frame.decks n (loop.picture frame.lens (card :: names) t) := by
  refine Graph.closer_complete follows carries sound (card :: names) moment (fun t => ?_) t
  obtain ⟨finer, mem, g, embeds, same⟩ := Sketch.namings_complete (loop.deal t) inDeck (follows.shows t).depicts
  obtain ⟨isAllowed, doesDuty⟩ := fits t finer g embeds (name_of_map same) same
  exact ⟨_, List.mem_filterMap.2 ⟨finer, mem, if_pos isAllowed⟩, ⟨g, embeds, same⟩, doesDuty⟩

/-! ## `follow` -/

def Picture.placesOfName (picture : Picture) : List Place :=
  picture.places.filter (picture.cardAt · = some picture.name)

/-- Any card that a scene of the loop shows can be named, and so must be possible. -/
def follow (inner : Thinning) : Thinning := fun frame graph =>
  let finer := graph.closer frame frame.lens inner fun scene =>
    scene.namings frame.decks (fun _ => true) (!·.picture.placesOfName.isEmpty)
  let taken := Std.HashSet.ofList <|
    finer.flatMap fun scene => scene.sketch.picture.placesOfName.map (scene.parent, ·)
  graph.keep frame fun scene =>
    let id := scene.id
    scene.sketch.picture.places.all fun place => taken.contains (id, place)

theorem follow_sound (sound : inner.Sound) : (follow inner).Sound := by
  intro frame n loop names walk graph follows carries
  dsimp only [follow]
  refine carries.keep follows fun t => ?_
  refine List.all_eq_true.2 fun place shown => ?_
  obtain ⟨card, there⟩ : ∃ card, (loop.picture frame.lens names t).cardAt place = some card := by
    obtain ⟨g, -, same⟩ := (follows.shows t).depicts
    rw [← Option.isSome_iff_exists, Loop.picture, ← same, Picture.cardAt_map, Option.isSome_map]
    exact Picture.mem_places.1 shown
  have takes {finer : Sketch} {g} (embeds : Embeds frame.decks n finer.size g)
      (same : finer.picture.map g = loop.picture frame.lens (card :: names) t) :
      place ∈ finer.picture.placesOfName := by
    have : finer.picture.cardAt place = some finer.picture.name := by
      rw [← embeds.map_eq_some, ← Picture.cardAt_map, same, name_of_map same, ← there, Picture.cardAt_of,
        Picture.cardAt_of names]
    simp [Picture.placesOfName, Picture.mem_places, this]
  obtain ⟨scene, left, parent, g, embeds, same⟩ := Graph.named_complete (allowed := fun _ _ => true)
    (does := fun _ finer => !finer.picture.placesOfName.isEmpty) follows carries sound
    (Picture.cardAt_mem_deck (loop.deal t) there) t
    (fun _ _ _ embeds _ same => ⟨rfl, fun now => by simpa using List.ne_nil_of_mem (takes embeds (now ▸ same))⟩) t
  rw [Std.HashSet.contains_ofList, List.contains_iff_mem]
  exact List.mem_flatMap.2 ⟨scene, left, parent ▸ List.mem_map_of_mem (takes embeds same)⟩

/-! ## `extreme` -/

inductive End where
  | largest | smallest

def End.beats : End → Nat → Nat → Bool
  | .largest, card, other => other < card
  | .smallest, card, other => card < other

/-- For each scene, the places whose cards play some part. Any function will do. -/
abbrev Role := Scene → List Place

/-- If any card plays the role in the loop, then one is the largest, and one the smallest. -/
def extreme (toward : End) (role : Role) (inner : Thinning) : Thinning := fun frame graph =>
  let left := parents <| graph.closer frame frame.lens inner fun scene =>
    let places := role scene
    scene.namings frame.decks
      (fun { picture, .. } => (picture.cardsAt places).all (!toward.beats · picture.name))
      (fun { picture, .. } => picture.name ∈ picture.cardsAt places)
  graph.keep frame fun scene => left.contains scene.id || (scene.sketch.picture.cardsAt (role scene)).isEmpty

private theorem End.exists_unbeaten (toward : End) {P : Nat → Prop} {some : Nat} (holds : P some)
    (inDeck : ∀ card, P card → card ∈ deck n) : ∃ best, P best ∧ ∀ card, P card → toward.beats card best = false := by
  cases toward
  · obtain ⟨best, holds, least⟩ := exists_least (n - ·) holds
    refine ⟨best, holds, fun card plays => decide_eq_false ?_⟩
    have := least card plays; have := mem_deck.1 (inDeck card plays); omega
  · obtain ⟨best, holds, least⟩ := exists_least id holds
    exact ⟨best, holds, fun card plays => decide_eq_false (Nat.not_lt.2 (least card plays))⟩

theorem extreme_sound (toward : End) (role : Role) (sound : inner.Sound) : (extreme toward role inner).Sound := by
  intro frame n loop names walk graph follows carries
  dsimp only [extreme]
  refine carries.keep follows fun t => ?_
  refine Bool.or_eq_true_iff.2 ?_
  let players (t) := (loop.picture frame.lens [] t).cardsAt (role (walk t))
  have real {t} {picture : Picture} {g names} (same : picture.map g = loop.picture frame.lens names t) :
      players t = (picture.cardsAt (role (walk t))).map g := by
    rw [← Picture.cardsAt_map, same, Picture.cardsAt, Picture.cardAt_of]; rfl
  have inDeck (card) : (∃ t, card ∈ players t) → card ∈ deck n := fun ⟨t, plays⟩ =>
    have ⟨_, _, there⟩ := List.mem_filterMap.1 plays
    Picture.cardAt_mem_deck (loop.deal t) there
  by_cases nobody : players t = []
  · obtain ⟨g, -, same⟩ := (follows.shows t).depicts
    exact .inr (by simpa [real same] using nobody)
  obtain ⟨some, plays⟩ := List.exists_mem_of_ne_nil _ nobody
  obtain ⟨best, ⟨moment, plays⟩, unbeaten⟩ := toward.exists_unbeaten (P := fun card => ∃ t, card ∈ players t) ⟨t, plays⟩ inDeck
  refine .inl <| contains_parents <| Graph.named_complete follows carries sound (inDeck _ ⟨_, plays⟩) moment
    (fun t finer g embeds named same => ⟨List.all_eq_true.2 fun card mem => ?_, fun now => ?_⟩) t
  · have := unbeaten (g card) ⟨t, real same ▸ List.mem_map_of_mem mem⟩
    cases toward <;> simpa only [End.beats, ← named, embeds.lt_iff, Bool.not_eq_true'] using this
  · rw [← now, real same, ← named, embeds.mem_iff] at plays
    exact decide_eq_true plays

/-! ## `card` -/

/-- The card that has `beyond` others between it and one end of the deck. -/
def End.card (toward : End) (beyond size : Nat) : Nat :=
  match toward with
  | .largest => size - beyond
  | .smallest => beyond + 1

/-- Whether every deck has that card, and the policy knows it by value. -/
def Decks.knows (decks : Decks) (toward : End) (beyond : Nat) : Bool :=
  beyond < decks.least && beyond < match toward with
    | .largest => decks.high
    | .smallest => decks.low

/-- Names a card that is known by value. With any other, nothing is removed. -/
def knownCard (toward : End) (beyond : Nat) (inner : Thinning) : Thinning := fun frame graph =>
  if frame.decks.knows toward beyond then
    graph.keepParents frame <| graph.closer frame frame.lens inner fun scene =>
      scene.namings frame.decks (fun finer => finer.picture.name = toward.card beyond finer.size) (fun _ => true)
  else graph

theorem knownCard_sound (toward : End) (beyond : Nat) (sound : inner.Sound) :
    (knownCard toward beyond inner).Sound := by
  intro frame n loop names walk graph follows carries
  unfold knownCard
  split
  next known =>
    have large := follows.large
    simp only [Decks.knows, Bool.and_eq_true, decide_eq_true_eq] at known
    dsimp only [Graph.keepParents]
    refine carries.keep follows fun t => ?_
    refine contains_parents <|
      Graph.named_complete (card := toward.card beyond n) follows carries sound (mem_deck.2 ?_) t
        (fun _ finer g embeds named _ => ⟨decide_eq_true ?_, fun _ => rfl⟩) t
    · cases toward <;> simp only [End.card] <;> omega
    · have := embeds.low finer.picture.name
      have := embeds.high finer.picture.name
      have := embeds.lt_iff finer.picture.name (finer.size + 1)
      have := embeds.beyond
      cases toward <;> simp only [End.card] at named known ⊢ <;> omega
  next => exact carries

/-! ## `floor` -/

/-- At its lowest in the loop the stack is empty, or has on top a card that never moves. -/
def floor (stack : Stack) (emptied floored : Thinning) : Thinning := fun frame graph =>
  let empty := graph.closer frame frame.lens emptied fun scene =>
    [(scene.sketch, (scene.sketch.picture.top stack).isNone)]
  let withFloor := graph.closer frame frame.lens floored fun scene =>
    scene.namings frame.decks
      (fun { picture, .. } => picture.name ∈ (picture.pile stack).shown ++ (picture.pile stack).buried ∧
        picture.top scene.move.source ≠ some picture.name)
      (fun { picture, .. } => picture.top stack = some picture.name)
  graph.keepParents frame (empty ++ withFloor)

theorem floor_sound {emptied floored : Thinning} (stack : Stack) (emptiedSound : emptied.Sound)
    (flooredSound : floored.Sound) : (floor stack emptied floored).Sound := by
  intro frame n loop names walk graph follows carries
  dsimp only [floor, Graph.keepParents]
  refine carries.keep follows fun t => ?_
  refine contains_parents (P := fun _ => True) ?_
  obtain ⟨lowest, empty | ⟨card, onTop, rests⟩⟩ := loop.floor stack
  · refine (Graph.closer_complete follows carries emptiedSound names lowest (fun t => ?_) t).imp
      fun _ ⟨left, parent, _⟩ => ⟨List.mem_append_left _ left, parent, trivial⟩
    refine ⟨_, List.mem_singleton_self _, (follows.shows t).depicts, fun now => ?_⟩
    obtain ⟨g, -, same⟩ := (follows.shows t).depicts
    have := congrArg (·.top stack) same
    simpa [Picture.top_map, Picture.top_of, now, empty] using this
  · refine (Graph.named_complete follows carries flooredSound ((loop.deal t).mem_iff.2 ⟨_, (rests t).1⟩) lowest
      (fun t finer g embeds named same => ?_) t).imp
      fun _ ⟨left, parent, _⟩ => ⟨List.mem_append_right _ left, parent, trivial⟩
    have top (stack) : finer.picture.top stack = some finer.picture.name ↔
        ((loop.state t).get stack).head? = some card := by
      rw [← embeds.map_eq_some, ← Picture.top_map, same, named, Picture.top_of]
    refine ⟨decide_eq_true ⟨?_, mt (top _).1 ((follows.shows t).move ▸ (rests t).2)⟩,
      fun now => decide_eq_true ((top _).2 (now ▸ onTop))⟩
    have pile := congrArg (fun picture => (picture.pile stack).shown ++ (picture.pile stack).buried) same
    simp only [Picture.pile_map, Pile.map, ← List.map_append, Picture.pile_of, Pile.of] at pile
    rw [← embeds.mem_iff, pile, named]
    have lies := (rests t).1
    generalize (frame.lens.deepen (loop.move t).source).extra.get stack + 1 = window
    rw [← List.take_append_drop window ((loop.state t).get stack)] at lies
    simpa using List.mem_append.1 lies

end Cardinal
