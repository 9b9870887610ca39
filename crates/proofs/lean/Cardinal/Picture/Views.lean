import Cardinal.Game.Sights
import Cardinal.Picture.Places

/-! What a sketch tells of a state: the view, whether it is the goal, and something of the heights. -/

namespace Cardinal

/-- The decks of `least` cards or more, with the cards that a sight can tell by their value. -/
def Sight.decks (sight : Sight) (least : Nat) : Decks :=
  match sight with
  | .order => ⟨least, 0, 0⟩
  | .low => ⟨least, 2, 0⟩
  | .high => ⟨least, 0, 2⟩
  | .exact known => ⟨least, known, 0⟩

def Picture.shown (picture : Picture) : State := picture.piles.map (·.shown)

def Sketch.view (sketch : Sketch) (sight : Sight) : View :=
  let shown := sketch.picture.shown
  let tops := shown.tops
  shown.map fun cards => cards.head?.map (sight.formula sketch.size tops)

private theorem formula_map {sight : Sight} {least n size card : Nat} {g : Nat → Nat} {tops : List Nat}
    (embeds : Embeds (sight.decks least) n size g) (few : tops.length ≤ 3) (top : card ∈ tops) :
    sight.formula n (tops.map g) (g card) = sight.formula size tops card := by
  have ranks (cards : List Nat) : rank (cards.map g) (g card) = rank cards card := by
    simp only [rank, List.countP_map, Function.comp_def, embeds.le_iff]
  have most : rank tops card ≤ tops.length := List.countP_le_length
  have least : 0 < rank tops card := List.countP_pos_iff.2 ⟨card, top, by simp⟩
  have low := embeds.low
  have high := embeds.high card
  cases sight with
  | order => exact ranks _
  | low => have := low card; simp only [Sight.formula, Sight.decks, ranks, List.length_map] at *; omega
  | high => simp only [Sight.formula, Sight.decks, ranks] at *; omega
  | exact known =>
    simp only [Sight.decks] at low
    have unknown (x) : known < g x ↔ known < x := by have := low x; omega
    simp only [Sight.formula, List.filter_map, Function.comp_def, unknown, ranks]
    have := low card
    split <;> split <;> omega

variable {sketch : Sketch} {sight : Sight} {decks : Decks} {lens : Lens} {names : List Nat} {state : State}
  {least n : Nat}

/-- The view of a state, from any cards that are `shown` on top in the same pattern. -/
theorem Embeds.view_eq {size : Nat} {g : Nat → Nat} {shown : State} (embeds : Embeds (sight.decks least) n size g)
    (heads : ∀ stack, (state.get stack).head? = ((shown.get stack).head?).map g) (deal : state.IsDeal n)
    (large : 3 ≤ n) : shown.map (·.head?.map (sight.formula size shown.tops)) = sight.view n state := by
  simp only [Sight.view]
  have tops : state.tops = shown.tops.map g := by
    simp only [State.tops, List.take_one, List.map_append, ← Option.toList_map]
    exact congr (congrArg _ (congr (congrArg _ (congrArg _ (heads .left))) (congrArg _ (heads .middle))))
      (congrArg _ (heads .right))
  refine Three.ext_get fun stack => ?_
  simp only [Three.get_map, heads]
  cases head : (shown.get stack).head? with
  | none => rfl
  | some card =>
    have top : card ∈ shown.tops := by
      cases stack <;> simp only [Three.get] at head <;> simp [State.tops, List.take_one, head]
    simp only [Option.map_some]
    rw [sight.see_eq_formula deal large (tops ▸ List.mem_map_of_mem top), tops,
      formula_map embeds (by simp [State.tops]; omega) top]

theorem Sketch.Depicts.view (depicts : sketch.Depicts (sight.decks least) n (.of lens names state))
    (deal : state.IsDeal n) (large : 3 ≤ n) : sketch.view sight = sight.view n state := by
  obtain ⟨g, embeds, same⟩ := depicts
  refine embeds.view_eq (fun stack => ?_) deal large
  rw [← Picture.top_of (lens := lens) (names := names), ← same, Picture.top_map, Picture.shown, Three.get_map]
  rfl

theorem Sketch.Depicts.height (depicts : sketch.Depicts decks n (.of lens names state)) (stack : Stack) :
    (sketch.picture.pile stack).shown.length = min (lens.extra.get stack + 1) (state.get stack).length := by
  obtain ⟨g, -, same⟩ := depicts
  simpa [Pile.map, Pile.of] using congrArg (fun picture => (picture.pile stack).shown.length) same

end Cardinal
