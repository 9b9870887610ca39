import Cardinal.Game.Cycle
import Cardinal.Game.Stacks

/-! A deck has finitely many states. So a policy that always has a legal move can fail only by a loop. -/

namespace Cardinal

/-- Legal moves with `n` cards that come back to where they began. -/
structure Loop (n : Nat) extends Cycle where
  state : Time → State
  move : Time → Move
  deal : ∀ t, (state t).IsDeal n
  plays : ∀ t, (state t).play (move t) = some (state (next t))

/-- The policy goes round the loop for ever. -/
def Loop.Traps {n : Nat} (loop : Loop n) (policy : Policy) (sight : Sight) (limit : Option Nat) : Prop :=
  ∀ t, (loop.state t).Fits limit ∧ loop.state t ≠ goal n ∧
    policy (sight.view n (loop.state t)) = some (loop.move t)

theorem Loop.Traps.not_sorts {n : Nat} {loop : Loop n} {policy : Policy} {sight : Sight} {limit : Option Nat}
    (traps : loop.Traps policy sight limit) : ¬ Sorts policy sight limit n := by
  have never {state} (wins : Wins policy sight limit n state) : ∀ t, loop.state t ≠ state := by
    induction wins with
    | done => exact fun t => (traps t).2.1
    | move chosen plays _ _ ih =>
      rintro t rfl
      cases (traps t).2.2.symm.trans chosen
      exact ih (loop.next t) (Option.some.inj ((loop.plays t).symm.trans plays))
  exact fun sorts => never (sorts _ (loop.deal loop.start) (traps _).1) _ rfl

namespace Claim
variable (claim : Claim)

def offers (view : View) : List Move :=
  claim.table.filterMap fun row => if row.1 = view then some row.2 else none

theorem mem_offers {claim : Claim} {view : View} {move : Move} :
    move ∈ claim.offers view ↔ (view, move) ∈ claim.table := by
  simp only [offers, List.mem_filterMap]
  grind

/-- A state in which a game of `n` cards must go on. -/
structure Unfinished (n : Nat) (state : State) : Prop where
  deal : state.IsDeal n
  fits : state.Fits claim.limit
  unsorted : state ≠ goal n

/-- Some move is always on offer, and each one is legal and keeps to the limit. -/
def NeverStuck (n : Nat) : Prop :=
  ∀ state, claim.Unfinished n state → claim.offers (claim.sight.view n state) ≠ [] ∧
    ∀ move ∈ claim.offers (claim.sight.view n state),
      ∃ next, state.play move = some next ∧ next.Fits claim.limit

/-- The loop avoids the goal, and makes only moves that are on offer. -/
def Allows {n : Nat} (loop : Loop n) : Prop :=
  ∀ t, claim.Unfinished n (loop.state t) ∧
    loop.move t ∈ claim.offers (claim.sight.view n (loop.state t))

/-- What the checker shows for each member, and each size of deck. -/
structure Settles (policy : Policy) (n : Nat) : Prop where
  neverStuck : claim.NeverStuck n
  noLoop : ∀ loop : Loop n, claim.Allows loop → ¬ loop.Traps policy claim.sight claim.limit

theorem Settles.sorts {claim : Claim} {n : Nat} {policy : Policy} (settles : claim.Settles policy n)
    (member : claim.Includes policy) : Sorts policy claim.sight claim.limit n := by
  intro start deal fits
  apply Classical.byContradiction
  intro loses
  -- From a lost state, the policy moves to another.
  let Lost := { state // claim.Unfinished n state ∧ ¬ Wins policy claim.sight claim.limit n state }
  have goesOn (lost : Lost) : ∃ step : Move × Lost,
      step.1 ∈ claim.offers (claim.sight.view n lost.1) ∧ lost.1.play step.1 = some step.2.1 ∧
        policy (claim.sight.view n lost.1) = some step.1 := by
    obtain ⟨state, unfinished, loses⟩ := lost
    obtain ⟨some, legal⟩ := settles.neverStuck state unfinished
    obtain ⟨offer, offered⟩ := List.exists_mem_of_ne_nil _ some
    obtain ⟨move, row, chosen⟩ := member _ offer (mem_offers.1 offered)
    obtain ⟨next, plays, fits⟩ := legal move (mem_offers.2 row)
    have losesNext := mt (Wins.move chosen plays fits) loses
    exact ⟨(move, ⟨next, ⟨unfinished.deal.play plays, fits, fun done => losesNext (done ▸ .done)⟩,
      losesNext⟩), mem_offers.2 row, plays, chosen⟩
  obtain ⟨step, stepOk⟩ := Classical.axiomOfChoice goesOn
  -- There are finitely many, so it comes to a cycle of them.
  have ⟨all, complete⟩ : ∃ all : List Lost, ∀ lost, lost ∈ all := by
    classical
    exact ⟨((deals (deck n)).filter fun state => _).attachWith _ fun _ h =>
      of_decide_eq_true (List.mem_filter.1 h).2,
      fun lost => (List.mem_attachWith ..).2
        (List.mem_filter.2 ⟨mem_deals lost.2.1.deal, decide_eq_true lost.2⟩)⟩
  obtain ⟨point, _, returns⟩ := exists_recurrent (fun lost => (step lost).2) all
    ⟨start, ⟨deal, fits, fun done => loses (done ▸ .done)⟩, loses⟩ fun lost _ => complete lost
  exact settles.noLoop
    { toCycle := .through _ point returns
      state := fun t => t.1.1
      move := fun t => (step t.1).1
      deal := fun t => t.1.2.1.deal
      plays := fun t => (stepOk t.1).2.1 }
    (fun t => ⟨t.1.2.1, (stepOk t.1).1⟩)
    fun t => ⟨t.1.2.1.fits, t.1.2.1.unsorted, (stepOk t.1).2.2⟩

end Claim

/-- When a stack is at its lowest in a loop, it is empty, or has on top a card that never moves. -/
theorem Loop.floor {n : Nat} (loop : Loop n) (stack : Stack) :
    ∃ lowest, (loop.state lowest).get stack = [] ∨
      ∃ card, ((loop.state lowest).get stack).head? = some card ∧ ∀ t,
        card ∈ (loop.state t).get stack ∧ ((loop.state t).get (loop.move t).source).head? ≠ some card := by
  obtain ⟨lowest, least⟩ := loop.exists_lowest fun t => ((loop.state t).get stack).length
  have stays (t) : (loop.state lowest).get stack <:+ (loop.state t).get stack := by
    refine (loop.connected lowest t).keeps
      (P := fun t => (loop.state lowest).get stack <:+ (loop.state t).get stack) List.suffix_rfl
      fun t under => ?_
    obtain ⟨card, shift⟩ := State.shift_of_play (loop.plays t)
    by_cases source : stack = (loop.move t).source
    · exact List.suffix_of_suffix_length_le under (source ▸ shift.pop ▸ List.suffix_cons ..) (least _)
    by_cases target : stack = (loop.move t).target
    · exact under.trans (target ▸ shift.push ▸ List.suffix_cons ..)
    · rwa [shift.others stack source target]
  refine ⟨lowest, ?_⟩
  cases floor : (loop.state lowest).get stack with
  | nil => exact .inl rfl
  | cons card rest =>
    have lies (t) : card ∈ (loop.state t).get stack := (stays t).mem (by simp [floor])
    refine .inr ⟨card, rfl, fun t => ⟨lies t, fun moved => ?_⟩⟩
    obtain ⟨top, shift⟩ := State.shift_of_play (loop.plays t)
    obtain rfl : top = card := by simpa [shift.pop] using moved
    have source := (loop.deal t).same_stack (lies t) (shift.pop ▸ List.mem_cons_self)
    have target := (loop.deal _).same_stack (lies (loop.next t)) (shift.push ▸ List.mem_cons_self)
    exact shift.apart (source.symm.trans target)

end Cardinal
