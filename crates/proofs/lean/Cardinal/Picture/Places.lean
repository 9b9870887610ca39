import Cardinal.Picture.Picture

/-! The places of the cards that a picture shows. -/

namespace Cardinal

/-- A stack, and a depth from 0. -/
abbrev Place := Stack × Nat

namespace Picture
variable (picture : Picture) {g : Nat → Nat} {lens : Lens} {names : List Nat} {state : State} {n card : Nat}

def cardAt (place : Place) : Option Nat := (picture.pile place.1).shown[place.2]?

def cardsAt (places : List Place) : List Nat := places.filterMap picture.cardAt

def places : List Place :=
  Stack.all.flatMap fun stack => (List.range (picture.pile stack).shown.length).map (stack, ·)

def top (stack : Stack) : Option Nat := (picture.pile stack).shown.head?

theorem mem_places {picture : Picture} {place : Place} : place ∈ picture.places ↔ (picture.cardAt place).isSome := by
  obtain ⟨stack, depth⟩ := place
  simp [places, cardAt]

theorem cardAt_map (place : Place) : (picture.map g).cardAt place = (picture.cardAt place).map g := by
  simp [cardAt, Pile.map]

theorem cardsAt_map (places : List Place) : (picture.map g).cardsAt places = (picture.cardsAt places).map g := by
  simp only [cardsAt, List.map_filterMap, ← cardAt_map]

theorem top_map (stack : Stack) : (picture.map g).top stack = (picture.top stack).map g := by
  simp [top, Pile.map]

/-- What is shown does not depend on the names. -/
theorem cardAt_of (names : List Nat) : (of lens names state).cardAt = (of lens [] state).cardAt := by
  funext place
  simp [cardAt, Pile.of]

theorem top_of (stack : Stack) : (of lens names state).top stack = (state.get stack).head? := by
  simp [top, Pile.of, List.head?_take]

theorem cardAt_mem_deck {place : Place} (deal : state.IsDeal n)
    (shown : (of lens names state).cardAt place = some card) : card ∈ deck n := by
  rw [cardAt, pile_of] at shown
  exact deal.mem_iff.2 ⟨_, List.mem_of_mem_take (List.mem_of_getElem? shown)⟩

end Picture

theorem Increasing.map_eq_some {g : Nat → Nat} (increasing : Increasing g) {card : Option Nat} {other : Nat} :
    card.map g = some (g other) ↔ card = some other := by
  simp [increasing.eq_iff]

end Cardinal
