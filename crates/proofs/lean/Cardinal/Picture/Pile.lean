import Cardinal.Game.Stacks

/-! A pile: the little that a proof knows about one stack. -/

namespace Cardinal

/-- A renumbering of cards that keeps their order. -/
structure Increasing (g : Nat → Nat) : Prop where
  lt_iff : ∀ a b, g a < g b ↔ a < b

namespace Increasing
variable {g : Nat → Nat} (increasing : Increasing g)
include increasing

theorem le_iff (a b : Nat) : g a ≤ g b ↔ a ≤ b := by
  have := increasing.lt_iff b a; omega

theorem eq_iff (a b : Nat) : g a = g b ↔ a = b := by
  have := increasing.lt_iff b a; have := increasing.lt_iff a b; omega

theorem mem_iff (a : Nat) (cards : List Nat) : g a ∈ cards.map g ↔ a ∈ cards := by
  simp [increasing.eq_iff]

end Increasing

/-- How a stack goes on, from its last shown card to its bottom. -/
inductive Below where
  | nothing
  | rising
  | falling
  /-- There are more cards, in no order that is watched. -/
  | other
  /-- It rises to the next card, and turns further down. -/
  | risesFirst
  | fallsFirst
  deriving DecidableEq, Hashable, Inhabited

/-- Which orders are told apart on a stack. Each tells all that the one before does. -/
inductive Watch where
  | none | rising | runs | turns
  deriving DecidableEq, Inhabited

def Watch.join : Watch → Watch → Watch
  | .turns, _ | _, .turns => .turns
  | .runs, _ | _, .runs => .runs
  | .rising, _ | _, .rising => .rising
  | .none, .none => .none

/-- An order that is not watched looks like none. -/
def Watch.seen : Watch → Below → Below
  | _, .nothing => .nothing
  | .turns, below => below
  | .rising, .rising | .runs, .rising => .rising
  | .runs, .falling => .falling
  | _, _ => .other

/-- All that can be seen. -/
def Watch.outcomes : Watch → List Below
  | .none => [.nothing, .other]
  | .rising => [.nothing, .rising, .other]
  | .runs => [.nothing, .rising, .falling, .other]
  | .turns => [.nothing, .rising, .falling, .risesFirst, .fallsFirst]

/-- How the stack goes on from one card higher up, given whether it `rises` from that card. -/
def Watch.above (watch : Watch) (rises : Bool) (below : Below) : Below :=
  watch.seen <| match rises, below with
    | true, .nothing | true, .rising => .rising
    | false, .nothing | false, .falling => .falling
    | true, _ => .risesFirst
    | false, _ => .fallsFirst

/-- How real cards go on from the first of them. -/
def Watch.trend (watch : Watch) : List Nat → Below
  | upper :: lower :: rest => watch.above (upper < lower) (watch.trend (lower :: rest))
  | _ => .nothing

namespace Watch
variable (watch : Watch) (cards : List Nat)

theorem trend_mem : watch.trend cards ∈ watch.outcomes := by
  unfold trend
  split
  next upper lower rest =>
    generalize decide (upper < lower) = rises, trend .. = below
    cases watch <;> cases rises <;> cases below <;> decide
  next => cases watch <;> decide

theorem seen_trend (more : Watch) : watch.seen ((watch.join more).trend cards) = watch.trend cards := by
  fun_induction watch.trend cards with
  | case1 upper lower rest ih =>
    rw [← ih, trend]
    generalize decide (upper < lower) = rises, trend .. = below
    cases watch <;> cases more <;> cases rises <;> cases below <;> rfl
  | case2 cards short => rw [trend.eq_2 _ _ short]; cases watch <;> rfl

theorem trend_nothing : watch.trend cards = .nothing ↔ cards.length ≤ 1 := by
  match cards with
  | [] | [_] => simp [trend]
  | upper :: lower :: rest =>
    rw [trend]
    generalize decide (upper < lower) = rises, trend .. = below
    cases watch <;> cases rises <;> cases below <;> simp [above, seen]

/-- A trend is a run only if each step down the stack keeps to it. -/
private theorem trend_run {run : Below} {R : Nat → Nat → Prop} (trans : ∀ a b c, R a b → R b c → R a c)
    (step : ∀ a b below, watch.above (a < b) below = run → R a b ∧ (below = .nothing ∨ below = run))
    (runs : watch.trend cards = .nothing ∨ watch.trend cards = run) : cards.Pairwise R := by
  induction cards with
  | nil => exact .nil
  | cons upper rest ih =>
    cases rest with
    | nil => simp
    | cons lower rest =>
      have ⟨first, later⟩ := step _ _ _ (runs.resolve_left (by simp [trend_nothing]))
      refine .cons (fun card mem => ?_) (ih later)
      rcases List.mem_cons.1 mem with rfl | deeper
      · exact first
      · exact trans _ _ _ first (List.rel_of_pairwise_cons (ih later) deeper)

theorem trend_rising {watch : Watch} {cards : List Nat} (rises : watch.trend cards = .rising) :
    cards.Pairwise (· < ·) := by
  refine trend_run watch cards (fun _ _ _ => Nat.lt_trans) (fun a b below => ?_) (.inr rises)
  by_cases h : a < b <;> cases watch <;> cases below <;> simp [above, seen, h]

theorem trend_falling {watch : Watch} {cards : List Nat} (falls : watch.trend cards = .falling) :
    cards.Pairwise (¬ · < ·) := by
  refine trend_run watch cards (by omega) (fun a b below => ?_) (.inr falls)
  by_cases h : a < b <;> cases watch <;> cases below <;> simp [above, seen, h]

end Watch

structure Pile where
  /-- From the top down. -/
  shown : List Nat
  below : Below
  /-- The named cards under the shown ones, from the top down. Others may lie between them. -/
  buried : List Nat
  deriving Hashable, Inhabited

namespace Pile

def empty : Pile := ⟨[], .nothing, []⟩

/-- The pile of a real stack, with its top card and `extra` more shown. -/
def of (watch : Watch) (extra : Nat) (names cards : List Nat) : Pile :=
  ⟨cards.take (extra + 1), watch.trend (cards.drop extra), (cards.drop (extra + 1)).filter (· ∈ names)⟩

def map (g : Nat → Nat) (pile : Pile) : Pile := ⟨pile.shown.map g, pile.below, pile.buried.map g⟩

def pop (pile : Pile) : Pile := { pile with shown := pile.shown.tail }

/-- The top card of `source` laid on the pile. -/
def push (pile source : Pile) : Pile := { pile with shown := source.shown.take 1 ++ pile.shown }

/-- Hides the card, if there is one, that is shown beyond the top and `extra` more. -/
def trim (watch : Watch) (extra : Nat) (names : List Nat) (pile : Pile) : Pile :=
  match pile.shown.drop extra with
  | upper :: lower :: _ =>
    ⟨pile.shown.take (extra + 1), watch.above (upper < lower) pile.below,
      if lower ∈ names then lower :: pile.buried else pile.buried⟩
  | _ => pile

/-- Whether the buried names agree with how the stack is said to go on. -/
def isPossible (pile : Pile) : Bool :=
  match pile.below with
  | .nothing => pile.buried.isEmpty
  | .rising => (pile.shown.getLast?.toList ++ pile.buried).Pairwise (· < ·)
  | .falling => (pile.shown.getLast?.toList ++ pile.buried).Pairwise (¬ · < ·)
  | _ => true

variable {g : Nat → Nat} (watch : Watch) (extra : Nat) (names cards : List Nat) (pile : Pile)

/-! Renumbering the cards changes nothing that is done with a pile. -/

theorem map_pop : pile.pop.map g = (pile.map g).pop := by simp [pop, map]

theorem map_push (source : Pile) : (pile.push source).map g = (pile.map g).push (source.map g) := by
  simp [push, map]

theorem map_trim (increasing : Increasing g) :
    (pile.trim watch extra names).map g = (pile.map g).trim watch extra (names.map g) := by
  simp only [trim, map, ← List.map_drop]
  match pile.shown.drop extra with
  | [] | [_] => rfl
  | upper :: lower :: _ =>
    simp only [List.map_cons, increasing.lt_iff, increasing.mem_iff, List.map_take, apply_ite (List.map g)]

theorem isPossible_map (increasing : Increasing g) : (pile.map g).isPossible = pile.isPossible := by
  simp only [isPossible, map, List.getLast?_map, Option.toList_map, ← List.map_append,
    List.pairwise_map, increasing.lt_iff, List.isEmpty_map]

/-! What is done with the pile of a real stack gives the pile of a real stack. -/

theorem pop_of (card : Nat) : (of watch (extra + 1) names (card :: cards)).pop = of watch extra names cards :=
  rfl

theorem push_of (card : Nat) (watch' : Watch) (extra' : Nat) (rest : List Nat) :
    (of watch extra names cards).push (of watch' extra' names (card :: rest)) =
      of watch (extra + 1) names (card :: cards) :=
  rfl

theorem trim_of : (of watch (extra + 1) names cards).trim watch extra names = of watch extra names cards := by
  have shown : (cards.take (extra + 1 + 1)).drop extra = (cards.drop extra).take 2 := by
    rw [List.drop_take]; congr 1; omega
  have length := cards.length_drop (i := extra)
  simp only [trim, of, shown, ← List.drop_drop]
  match rest : cards.drop extra with
  | [] | [_] =>
    have : cards.length ≤ extra + 1 := by simp [rest] at length; omega
    simp [Watch.trend, List.take_of_length_le, this, Nat.le_succ_of_le]
  | upper :: lower :: _ => simp [Watch.trend, List.take_take, List.filter_cons]

theorem isPossible_of : (of watch extra names cards).isPossible := by
  have within (long : ¬ (cards.drop extra).length ≤ 1) :
      ((cards.take (extra + 1)).getLast?.toList ++ (cards.drop (extra + 1)).filter (· ∈ names)).Sublist
        (cards.drop extra) := by
    have inside : extra < cards.length := by simp at long; omega
    rw [List.drop_eq_getElem_cons inside, List.take_succ_eq_append_getElem inside, List.getLast?_concat]
    exact List.filter_sublist.cons_cons _
  rw [← watch.trend_nothing] at within
  simp only [isPossible, of]
  split
  next nothing =>
    have := (watch.trend_nothing _).1 nothing
    rw [List.drop_of_length_le (by simp at this; omega)]; rfl
  next rises => exact decide_eq_true ((Watch.trend_rising rises).sublist (within (by simp [rises])))
  next falls => exact decide_eq_true ((Watch.trend_falling falls).sublist (within (by simp [falls])))
  next => rfl

theorem below_of : (of watch extra names cards).below = .nothing ↔ cards.length ≤ extra + 1 := by
  simp [of, Watch.trend_nothing]; omega

end Pile
end Cardinal
