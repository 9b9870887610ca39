import Program.Spelling

/-! Reads a policy, in the one form that `cardinal` writes into certificates, and makes a table of it. -/

namespace Cardinal

/-- The largest card that a rule may mention under exact sight. -/
def mostMentioned : Nat := 8

structure Rule where
  fits : View → Bool
  moves : List Move

def readStack (word : String) : Except String Stack :=
  (Stack.all.find? (·.text = word)).elim (throw s!"`{word}` is no stack") pure

private def readNumber (word : String) : Except String Nat :=
  word.toNat?.elim (throw s!"`{word}` is no number") pure

private def readMove (text : String) : Except String Move :=
  match text.splitOn " to " with
  | [source, target] => return ⟨← readStack source, ← readStack target⟩
  | _ => throw s!"`{text}` is no move"

private def readCell : String → Except String (Option Nat → Bool)
  | "-" => pure Option.isNone
  | "*" => pure Option.isSome
  | word => return (· = some (← readNumber word))

private def readOperand : String → Except String (View → Nat)
  | "L" => pure (·.left.getD 0)
  | "M" => pure (·.middle.getD 0)
  | "R" => pure (·.right.getD 0)
  | word => return Function.const View (← readNumber word)

private def relations : List (String × (Nat → Nat → Bool)) :=
  [("<", (· < ·)), ("<=", (· ≤ ·)), ("=", (· = ·)), ("!=", (· ≠ ·)), (">=", (· ≥ ·)), (">", (· > ·))]

/-- A test of the view, and the words after it. -/
private abbrev Parsed := Except String ((View → Bool) × List String)

/-- Such as `L < M < R`. -/
private partial def readChain : List String → Parsed
  | left :: sign :: right :: rest => do
    let some holds := relations.lookup sign | throw s!"`{sign}` is no comparison"
    let (first, second) := (← readOperand left, ← readOperand right)
    let link view := holds (first view) (second view)
    if (rest.head?.bind (relations.lookup ·)).isNone then return (link, rest)
    let (later, rest) ← readChain (right :: rest)
    return (fun view => link view && later view, rest)
  | _ => throw "a comparison is cut short"

private partial def readJoined (word : String) (join : Bool → Bool → Bool) (readPart : List String → Parsed)
    (words : List String) : Parsed := do
  let (first, rest) ← readPart words
  if rest.head? ≠ some word then return (first, rest)
  let (later, rest) ← readJoined word join readPart rest.tail
  return (fun view => join (first view) (later view), rest)

private partial def readCondition (words : List String) : Parsed :=
  words |> readJoined "or" or (readJoined "and" and fun
    | "(" :: inner => do
      let (test, ")" :: rest) ← readCondition inner | throw "a bracket is not closed"
      return (test, rest)
    | chain => readChain chain)

private def wordsOf (text : String) : List String :=
  (((text.replace "(" "( ").replace ")" " )").splitOn " ").filter (· ≠ "")

private def readRule (line : String) : Except String Rule := do
  let [pattern, moves] := line.splitOn " : " | throw s!"`{line}` is no rule"
  let left :: middle :: right :: rest := wordsOf pattern | throw s!"`{line}` has no pattern"
  let cells : Three _ := ⟨← readCell left, ← readCell middle, ← readCell right⟩
  let (condition, []) ← (match rest with
      | "if" :: words => readCondition words
      | words => pure (fun _ => true, words))
    | throw s!"`{line}` has words that are not understood"
  return { fits := fun view => Stack.all.all (fun stack => cells.get stack (view.get stack)) && condition view
           moves := ← (moves.splitOn " or ").mapM readMove }

/-- The views that the sight can show. One that is missed here has no move, and the checker objects. -/
private def Sight.views (sight : Sight) : List View :=
  let known := match sight with
    | .order => 0
    | .low | .high => 3
    | .exact known => known
  let cells := none :: (deck (if let .exact known := sight then known + 3 else 3)).map some
  let all : List View := cells.flatMap fun left => cells.flatMap fun middle => cells.map (⟨left, middle, ·⟩)
  all.filter fun view =>
    let tops := Stack.all.filterMap view.get
    tops ≠ [] ∧ tops.Nodup ∧ ∀ top ∈ tops, top ≤ known + 1 ∨ top - 1 ∈ tops

def readClaim (text : String) (fromCards : Nat) (givenSmallDecks : Bool) : Except String Claim := do
  let isSetting (line : String) := ["name: ", "sight: ", "middle: "].any (line.startsWith ·)
  let (settings, lines) := ((text.splitOn "\n").filter (· ≠ "")).partition isSetting
  let setting (name : String) := settings.findSome? fun line => (line.dropPrefix? name).map (·.toString)
  let rules ← lines.mapM readRule
  let mentioned := ((lines.flatMap wordsOf).filterMap (·.toNat?)).foldl max 0
  let sight : Sight ← match (setting "sight: ").getD "exact" with
    | "order" => pure .order
    | "low" => pure .low
    | "high" => pure .high
    | "exact" =>
      if mentioned ≤ mostMentioned then pure (.exact mentioned)
      else throw s!"its rules mention a card above {mostMentioned}, which is the limit"
    | other => throw s!"`{other}` is no sight"
  let table := sight.views.flatMap fun view =>
    ((rules.find? (·.fits view)).elim [] (·.moves)).map (view, ·)
  return { sight, limit := ← (setting "middle: ").mapM readNumber, fromCards, table, givenSmallDecks }

end Cardinal
