import Lean.Data.Json.Parser
import Program.Rules

/-! Reads a certificate. The theorem holds for any steps, so a fault here can only lose a proof. -/

namespace Cardinal
open Lean (Json)

/-- The largest deck that is played from every start. -/
def mostPlayed : Nat := 7
/-- How many steps may lie inside one another. -/
def mostDepth : Nat := 12

/-- The value of a key, with the key named in any complaint. -/
private def field {α} (json : Json) (key : String) (read : Json → Except String α) : Except String α :=
  (json.getObjVal? key >>= read).mapError (s!"`{key}`: {·}")

private def entries {α} (json : Json) (read : Json → Except String α) : Except String (List (String × α)) := do
  (← json.getObj?).toList.mapM fun (key, value) => return (key, ← read value)

private def stackOf (json : Json) : Except String Stack := json.getStr? >>= readStack

private def readPlace (json : Json) : Except String Place := do
  let text ← json.getStr?
  let places := (Stack.all.zip ["L", "M", "R"]).flatMap fun (stack, letter) =>
    (List.range 4).map fun depth => (s!"{letter}{depth + 1}", stack, depth)
  (places.lookup text).elim (throw s!"`{text}` is no place") pure

/-- A role lists places for moves, views and pictures. -/
private def readRole (sight : Sight) (decks : Decks) (json : Json) : Except String Role := do
  let rows ← entries json fun places => do (← places.getArr?).toList.mapM readPlace
  let listed := Std.HashMap.ofList rows
  let hasPictures := rows.any (·.1.contains '/')
  return fun { sketch, move, .. } =>
    let situations := View.text (sketch.view sight) :: if hasPictures then [sketch.text decks] else []
    let move := move.text
    (move :: situations ++ situations.map (· ++ " : " ++ move)).flatMap (listed.getD · [])

private def readEnd (json : Json) : Except String End := do
  match ← json.getStr? with
  | "largest" => pure .largest
  | "smallest" => pure .smallest
  | other => throw s!"`{other}` is no end of the deck"

private def readSteps (sight : Sight) (decks : Decks) (depthLeft : Nat) (json : Json) :
    Except String (List Step) := do
  let deeper + 1 := depthLeft | throw s!"it has over {mostDepth} steps inside one another, which is the limit"
  (← json.getArr?).toList.mapM fun step => do
    let [(kind, body)] ← entries step pure | throw "a step is an object with one key"
    let inner key := field body key (readSteps sight decks deeper)
    let stack := field body "stack" stackOf
    match kind with
    | "weights" =>
      let weights := Std.HashMap.ofList (← entries body Json.getInt?)
      return .weights fun label => weights.getD (label.text decks) 0
    | "nesting" => return .nesting (← stackOf body)
    | "follow" => return .follow (← readSteps sight decks deeper body)
    | "extreme" =>
      return .extreme (← field body "end" readEnd) (← field body "role" (readRole sight decks)) (← inner "steps")
    | "card" =>
      let card ← field body "card" Json.getNat?
      let steps ← inner "steps"
      return if card ≤ mostMentioned then .card .smallest (card - 1) steps else .card .largest (largestCard - card) steps
    | "floor" => return .floor (← stack) (← inner "emptied") (← inner "floored")
    | "deepen" => return .deepen (← stack) (← inner "steps")
    | "runs" => return .sharpen (← stack) .runs (← inner "steps")
    | "turns" => return .sharpen (← stack) .turns (← inner "steps")
    | other => throw s!"the step `{other}` is not one that has been proved"

def readCertificate (json : Json) : Except String Certificate := do
  if (json.getObjVal? "time").isOk then throw "it is about running times, which only `cardinal policy verify` checks"
  if (← field json "format" Json.getNat?) ∉ [1, 2] then throw "its format is not 1 or 2"
  let flag key := (json.getObjValD key).getBool?.toOption.getD false
  let fromCards ← field json "from_cards" Json.getNat?
  let largeFrom ← field json "large_from" Json.getNat?
  if fromCards < largeFrom ∧ mostPlayed + 1 < largeFrom then
    throw s!"it has over {mostPlayed} cards in a deck to be played from every start, which is the limit"
  let claim ← field json "policy" fun text => do readClaim (← text.getStr?) fromCards (flag "given_small_decks")
  let steps ← field json "steps" (readSteps claim.sight (claim.sight.decks largeFrom) (mostDepth + 1))
  return { claim, largeFrom, steps, mirrored := flag "mirrored" }

end Cardinal
