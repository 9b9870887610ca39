import Cardinal

/-! Moves, views, pictures and claims as text, in the forms of docs/proofs.md. -/

namespace Cardinal

def Stack.text : Stack → String
  | .left => "left"
  | .middle => "middle"
  | .right => "right"

def Move.text (move : Move) : String := move.source.text ++ " to " ++ move.target.text

def View.text (view : View) : String :=
  " ".intercalate (Stack.all.map fun stack => ((view.get stack).map toString).getD "-")

def Sight.text : Sight → String
  | .order => "order"
  | .low => "low"
  | .high => "high"
  | .exact known => s!"exact up to card {known}"

/-- All five parts of a claim. A reader who checks this line need not trust the reading of the file. -/
def Claim.text (claim : Claim) : String :=
  let limit := (claim.limit.map (s!", middle {·}")).getD ""
  let rows := claim.table.map fun (view, move) => s!"{View.text view} : {move.text}"
  let given := if claim.givenSmallDecks then ", for the members that sort 3 to 5 cards" else ""
  s!"from {claim.fromCards} cards{given}, sight {claim.sight.text}{limit}: {"; ".intercalate rows}"

def Below.text : Below → String
  | .nothing => ""
  | .rising => " <"
  | .falling => " >"
  | .other => " ?"
  | .risesFirst => " <?"
  | .fallsFirst => " >?"

/-- What a certificate calls the largest card, where the policy knows it. -/
def largestCard : Nat := 99

/-- Known cards keep their values, and the others are ranked among themselves. -/
def Sketch.text (decks : Decks) (sketch : Sketch) : String :=
  let ⟨picture, size⟩ := sketch
  let present := picture.names ++ picture.placed
  let card (card : Nat) := toString <|
    if card ≤ decks.low then card
    else if size - card < decks.high then largestCard - (size - card)
    else decks.low + (List.range' (decks.low + 1) (card - decks.low)).countP (· ∈ present)
  let each (before : String) (cards : List Nat) := String.join (cards.map (before ++ card ·))
  let pile (pile : Pile) :=
    if pile.shown.isEmpty then "-"
    else " ".intercalate (pile.shown.map card) ++ pile.below.text ++ each " " pile.buried
  "/".intercalate (Stack.all.map (pile ∘ picture.pile)) ++ each ";" picture.names.reverse

def Objection.text : Objection → String
  | .largeFromBelowThree => "its `large_from` is below 3"
  | .mirroredWithLimit => "a policy with a limit on the middle has no mirror image"
  | .givenUnderAnotherSight => "small decks are only given under low and high"
  | .failsOn cards => s!"the policy fails on {cards} cards"
  | .stuck view => s!"the policy has no move that is always legal in the view {View.text view}"
  | .casesLeft count => s!"its steps leave {count} cases in which a loop is not ruled out"

end Cardinal
