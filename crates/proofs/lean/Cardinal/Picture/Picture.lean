import Cardinal.Picture.Pile

/-!
# Pictures

`Picture.of` is the picture of a real state, with the real numbers of its cards. There are infinitely
many of those. The checker works with sketches, which number their few cards 1, 2, 3, …, and a sketch
*depicts* each picture that it becomes under an increasing renumbering.
-/

namespace Cardinal

structure Picture where
  piles : Three Pile
  /-- The newest first. Two names may be one card. -/
  names : List Nat
  deriving Hashable, Inhabited

/-- How much of each stack a picture shows. -/
structure Lens where
  /-- How many cards under the top. -/
  extra : Three Nat
  watch : Three Watch

def Lens.deepen (lens : Lens) (stack : Stack) : Lens :=
  { lens with extra := lens.extra.set stack (lens.extra.get stack + 1) }

def Lens.sharpen (lens : Lens) (stack : Stack) (more : Watch) : Lens :=
  { lens with watch := lens.watch.set stack ((lens.watch.get stack).join more) }

theorem Lens.deepen_comm (lens : Lens) (a b : Stack) :
    (lens.deepen a).deepen b = (lens.deepen b).deepen a := by
  cases a <;> cases b <;> rfl

/-- The pile of one real stack. -/
abbrev Lens.pile (lens : Lens) (names : List Nat) (stack : Stack) (cards : List Nat) : Pile :=
  .of (lens.watch.get stack) (lens.extra.get stack) names cards

namespace Picture

def of (lens : Lens) (names : List Nat) (state : State) : Picture :=
  ⟨.tabulate fun stack => lens.pile names stack (state.get stack), names⟩

def pile (picture : Picture) (stack : Stack) : Pile := picture.piles.get stack

def withPile (picture : Picture) (stack : Stack) (pile : Pile) : Picture :=
  { picture with piles := picture.piles.set stack pile }

def map (g : Nat → Nat) (picture : Picture) : Picture :=
  ⟨picture.piles.map (Pile.map g), picture.names.map g⟩

/-- The cards that are shown or buried. -/
def placed (picture : Picture) : List Nat :=
  let ⟨left, middle, right⟩ := picture.piles
  left.shown ++ (left.buried ++ (middle.shown ++ (middle.buried ++ (right.shown ++ right.buried))))

variable {g : Nat → Nat} (picture : Picture) (stack : Stack)

theorem ext_pile {a b : Picture} (names : a.names = b.names)
    (piles : ∀ stack, a.pile stack = b.pile stack) : a = b := by
  cases a; cases b
  exact (Picture.mk.injEq ..).mpr ⟨Three.ext_get piles, names⟩

@[simp] theorem pile_of (lens : Lens) (names : List Nat) (state : State) :
    (of lens names state).pile stack = lens.pile names stack (state.get stack) := by
  simp [of, pile]

@[simp] theorem names_of (lens : Lens) (names : List Nat) (state : State) :
    (of lens names state).names = names := rfl

@[simp] theorem pile_map : (picture.map g).pile stack = (picture.pile stack).map g := by
  simp [map, pile]

@[simp] theorem names_map : (picture.map g).names = picture.names.map g := rfl

@[simp] theorem pile_withPile (pile : Pile) (other : Stack) :
    (picture.withPile stack pile).pile other = if other = stack then pile else picture.pile other :=
  Three.get_set ..

@[simp] theorem names_withPile (pile : Pile) : (picture.withPile stack pile).names = picture.names := rfl

theorem map_withPile (pile : Pile) :
    (picture.withPile stack pile).map g = (picture.map g).withPile stack (pile.map g) := by
  simp [map, withPile, Three.map_set]

theorem map_map (f : Nat → Nat) : (picture.map f).map g = picture.map (g ∘ f) := by
  simp [map, Three.map, Pile.map]

theorem placed_map : (picture.map g).placed = picture.placed.map g := by
  simp [placed, map, Three.map, Pile.map]

theorem mem_placed {picture : Picture} {card : Nat} :
    card ∈ picture.placed ↔ ∃ stack, card ∈ (picture.pile stack).shown ∨ card ∈ (picture.pile stack).buried := by
  simp only [placed, List.mem_append]
  constructor
  · rintro (h | h | h | h | h | h)
    · exact ⟨.left, .inl h⟩
    · exact ⟨.left, .inr h⟩
    · exact ⟨.middle, .inl h⟩
    · exact ⟨.middle, .inr h⟩
    · exact ⟨.right, .inl h⟩
    · exact ⟨.right, .inr h⟩
  · rintro ⟨stack, h⟩
    cases stack <;> rcases h with h | h <;> simp_all [pile, Three.get]

/-- A card under a window is in the picture only if it is named. -/
theorem hidden_mem_placed {lens : Lens} {names : List Nat} {state : State} {n card : Nat} {stack : Stack}
    (deal : state.IsDeal n) (hidden : card ∈ (state.get stack).drop (lens.extra.get stack + 1)) :
    card ∈ (of lens names state).placed ↔ card ∈ names := by
  simp only [mem_placed, pile_of, Pile.of, List.mem_filter, decide_eq_true_eq]
  refine ⟨fun ⟨other, h⟩ => h.elim (fun shown => ?_) (·.2), fun named => ⟨stack, .inr ⟨hidden, named⟩⟩⟩
  obtain rfl := deal.same_stack (List.mem_of_mem_take shown) (List.mem_of_mem_drop hidden)
  have nodup := deal.nodup other
  rw [← List.take_append_drop (lens.extra.get other + 1) (state.get other)] at nodup
  exact absurd rfl ((List.nodup_append.1 nodup).2.2 _ shown _ hidden)

end Picture

/-- The decks that the steps are about. -/
structure Decks where
  /-- They have at least this many cards. -/
  least : Nat
  /-- The policy knows this many of the smallest cards by value, -/
  low : Nat
  /-- and this many of the largest. -/
  high : Nat

/-- A picture whose cards are among 1 to `size`. The first `low` and the last `high` of those numbers
stand for the cards that are known by value, whether or not the picture has them. -/
structure Sketch where
  picture : Picture
  size : Nat
  deriving Inhabited

def Sketch.withPile (sketch : Sketch) (stack : Stack) (pile : Pile) : Sketch :=
  { sketch with picture := sketch.picture.withPile stack pile }

/-- `g` takes the numbers of a sketch to real cards. It keeps their order, and it keeps the distance
from each end of the deck as far as cards are known there. -/
structure Embeds (decks : Decks) (n size : Nat) (g : Nat → Nat) : Prop extends Increasing g where
  low : ∀ x, min (g x) (decks.low + 1) = min x (decks.low + 1)
  high : ∀ x, min (n - g x) decks.high = min (size - x) decks.high
  last : 0 < decks.high → g size ≤ n
  beyond : n < g (size + 1)

def Sketch.Depicts (sketch : Sketch) (decks : Decks) (n : Nat) (real : Picture) : Prop :=
  ∃ g, Embeds decks n sketch.size g ∧ sketch.picture.map g = real

/-- A number that depends only on the pattern of a picture: on the order of its cards, and on the values
of the known ones. The graph's nodes and labels are these numbers. If two patterns should share one, the
graph only has more walks, so nothing is assumed of the hash. -/
def Picture.key (decks : Decks) (size : Nat) (picture : Picture) : Nat :=
  let cards := picture.names ++ picture.placed
  let ofPile (pile : Pile) := mixHash (hash pile.below) (hash (8 * pile.shown.length + pile.buried.length))
  let ⟨left, middle, right⟩ := picture.piles
  let shape := mixHash (ofPile left) (mixHash (ofPile middle) (ofPile right))
  let code (card : Nat) :=
    1024 * min card (decks.low + 1) + 128 * min (size - card) decks.high + cards.countP (· < card)
  (cards.foldl (fun key card => mixHash key (hash (code card))) shape >>> 2).toNat

theorem Embeds.key_eq {decks : Decks} {n size : Nat} {g : Nat → Nat} (embeds : Embeds decks n size g)
    (picture : Picture) : picture.key decks size = (picture.map g).key decks n := by
  simp only [Picture.key, Picture.placed_map, Picture.names_map, ← List.map_append, List.foldl_map,
    List.countP_map, Function.comp_def, embeds.lt_iff, embeds.low, embeds.high]
  simp only [Picture.map, Three.map, Pile.map, List.length_map]

end Cardinal
