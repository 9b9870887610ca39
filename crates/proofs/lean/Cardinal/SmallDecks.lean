import Cardinal.Game.Loop
import Cardinal.Search.Components
import Cardinal.Search.Numbering

/-!
# Small decks

Decks that are too small for pictures are played on real stacks, with every move on offer. A search ranks
the states, and it is confirmed that every move leads to a lower rank.
-/

namespace Cardinal

/-- A rank for each state, such that each arc leads to a lower one if there is no cycle. -/
def Search.ranks (arcs : List (State × State)) : Std.HashMap State Nat :=
  let numbers := numbering (·.1) (·.2) arcs
  let forest := components (·.1) (·.2) (arcs.map fun (state, next) => (numbers.getD state 0, numbers.getD next 0))
  numbers.map fun _ number => forest.tree.getD number 0

/-- Whether every policy of the family sorts `n` cards, by playing from every start. -/
def Claim.playsOut (claim : Claim) (n : Nat) : Bool :=
  let starts := (deals (deck n)).filter fun state => state.Fits claim.limit ∧ state ≠ goal n
  let results := starts.map fun state => (state, (claim.offers (claim.sight.view n state)).map state.play)
  let ranks := Search.ranks (results.flatMap fun (state, nexts) => nexts.filterMap (·.map (state, ·)))
  results.all fun (state, nexts) => !nexts.isEmpty &&
    nexts.all (·.any fun next => next.Fits claim.limit ∧ ranks.getD next 0 < ranks.getD state 0)

theorem Claim.settles_of_playsOut {claim : Claim} {n : Nat} {policy : Policy} (playsOut : claim.playsOut n) :
    claim.Settles policy n := by
  simp only [Claim.playsOut] at playsOut
  generalize Search.ranks _ = ranks at playsOut
  have descends {state} (unfinished : claim.Unfinished n state) :
      claim.offers (claim.sight.view n state) ≠ [] ∧ ∀ move ∈ claim.offers (claim.sight.view n state),
        ∃ next, state.play move = some next ∧ next.Fits claim.limit ∧ ranks.getD next 0 < ranks.getD state 0 := by
    simpa [Option.any_eq_true] using List.all_eq_true.1 playsOut _ <| List.mem_map_of_mem <|
      List.mem_filter.2 ⟨mem_deals unfinished.deal, decide_eq_true ⟨unfinished.fits, unfinished.unsorted⟩⟩
  refine ⟨fun state unfinished => ⟨(descends unfinished).1, fun move offered =>
    ((descends unfinished).2 move offered).imp fun _ ⟨plays, fits, _⟩ => ⟨plays, fits⟩⟩, fun loop allows _ => ?_⟩
  obtain ⟨t, lowest⟩ := loop.exists_lowest fun t => ranks.getD (loop.state t) 0
  obtain ⟨next, plays, -, lower⟩ := (descends (allows t).1).2 _ (allows t).2
  cases (loop.plays t).symm.trans plays
  exact Nat.not_le.2 lower (lowest _)

end Cardinal
