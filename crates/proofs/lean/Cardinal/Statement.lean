/-!
# What it means to sort every deck

This file is all that a reader must agree with. It defines the game and `Claim.Holds`, and imports
nothing. `Cardinal.lean` proves that a claim holds if the checker accepts a certificate for it.
-/

namespace Cardinal

/-! ## The game -/

inductive Stack where
  | left | middle | right
  deriving DecidableEq

/-- One thing for each stack. -/
structure Three (α : Type) where
  (left middle right : α)
  deriving DecidableEq

def Three.get {α} (three : Three α) : Stack → α
  | .left => three.left
  | .middle => three.middle
  | .right => three.right

def Three.set {α} (three : Three α) : Stack → α → Three α
  | .left, new => { three with left := new }
  | .middle, new => { three with middle := new }
  | .right, new => { three with right := new }

def Three.map {α β} (f : α → β) (three : Three α) : Three β :=
  ⟨f three.left, f three.middle, f three.right⟩

/-- The cards of each stack, from the top down. -/
abbrev State := Three (List Nat)

/-- The cards 1, 2, …, n. -/
def deck (n : Nat) : List Nat := List.range' 1 n

/-- Each of the `n` cards lies in just one place. -/
def State.IsDeal (state : State) (n : Nat) : Prop :=
  (state.left ++ state.middle ++ state.right).Perm (deck n)

/-- The middle stack keeps to its limit, if it has one. -/
def State.Fits (state : State) (limit : Option Nat) : Prop :=
  ∀ room, limit = some room → state.middle.length ≤ room

/-- All the cards on the left, in order, with 1 on top. -/
def goal (n : Nat) : State := ⟨deck n, [], []⟩

structure Move where
  (source target : Stack)
  deriving DecidableEq

/-- A move takes the top card of one stack to another. Without such a card, there is no result. -/
def State.play (state : State) (move : Move) : Option State :=
  match state.get move.source with
  | [] => none
  | card :: rest =>
    if move.source = move.target then none
    else some ((state.set move.source rest).set move.target (card :: state.get move.target))

/-! ## What the player sees -/

inductive Sight where
  /-- Each top's rank among the tops. -/
  | order
  /-- Its rank among three cards: the tops, filled up with the smallest hidden cards. -/
  | low
  /-- The same, with the largest hidden cards. -/
  | high
  /-- The cards up to `known` themselves, and the larger tops as `known + 1`, `known + 2`, … in their
  order. That is all that rules can tell of the exact tops, if they mention no card above `known`. -/
  | exact (known : Nat)
  deriving DecidableEq

/-- The smallest card of a company has rank 1. -/
def rank (company : List Nat) (card : Nat) : Nat := company.countP (· ≤ card)

/-- How `card`, one of the `tops`, looks in a deck of `n`. -/
def Sight.see (sight : Sight) (n : Nat) (tops : List Nat) (card : Nat) : Nat :=
  let hidden := (deck n).filter (· ∉ tops)
  match sight with
  | .order => rank tops card
  | .low => rank (tops ++ hidden.take (3 - tops.length)) card
  | .high => rank (tops ++ hidden.reverse.take (3 - tops.length)) card
  | .exact known => if card ≤ known then card else known + rank (tops.filter (known < ·)) card

/-- What is seen on each stack, with `none` for an empty one. -/
abbrev View := Three (Option Nat)

def State.tops (state : State) : List Nat :=
  state.left.take 1 ++ state.middle.take 1 ++ state.right.take 1

def Sight.view (sight : Sight) (n : Nat) (state : State) : View :=
  state.map fun cards => cards.head?.map (sight.see n state.tops)

/-! ## Sorting -/

/-- The player has no memory: the move, if there is one, depends on the view alone. -/
abbrev Policy := View → Option Move

/-- From this state the policy reaches the goal, by finitely many legal moves within the limit. -/
inductive Wins (policy : Policy) (sight : Sight) (limit : Option Nat) (n : Nat) : State → Prop where
  | done : Wins policy sight limit n (goal n)
  | move {state next : State} {move : Move} :
      policy (sight.view n state) = some move → state.play move = some next → next.Fits limit →
      Wins policy sight limit n next → Wins policy sight limit n state

/-- The policy wins from every start of `n` cards. -/
def Sorts (policy : Policy) (sight : Sight) (limit : Option Nat) (n : Nat) : Prop :=
  ∀ start : State, start.IsDeal n → start.Fits limit → Wins policy sight limit n start

/-- The policy sorts three, four and five cards. -/
def SortsSmallDecks (policy : Policy) (sight : Sight) (limit : Option Nat) : Prop :=
  ∀ n, 3 ≤ n → n ≤ 5 → Sorts policy sight limit n

/-- What a certificate claims. The program prints these five things. -/
structure Claim where
  sight : Sight
  limit : Option Nat
  fromCards : Nat
  /-- The moves on offer in each view. With one for each, the family is a single policy. -/
  table : List (View × Move)
  /-- Whether it speaks only of the members that sort the small decks. -/
  givenSmallDecks : Bool

/-- A policy of the family makes one of the moves on offer, in each view that has any. -/
def Claim.Includes (claim : Claim) (policy : Policy) : Prop :=
  ∀ view offer, (view, offer) ∈ claim.table →
    ∃ move, (view, move) ∈ claim.table ∧ policy view = some move

/-- **Every policy of the family sorts every deck of at least `fromCards` cards**,
provided that it sorts the small decks, if the claim takes those as given. -/
def Claim.Holds (claim : Claim) : Prop :=
  ∀ policy, claim.Includes policy →
    (claim.givenSmallDecks → SortsSmallDecks policy claim.sight claim.limit) →
    ∀ n, claim.fromCards ≤ n → Sorts policy claim.sight claim.limit n

end Cardinal
