import Program.Certificates

/-! `lake exe check FILE` runs the proved checker on one certificate, or on a file with one on each line. -/

open Cardinal
open Lean (Json)

/-- Only such a value is printed as confirmed, and it cannot be made without a proof. -/
abbrev Confirmed := { claim : Claim // claim.Holds }

/-- In a census each policy is followed by its mirror image, which then needs no second check. -/
def asMirrorOf (earlier : Confirmed) (claim : Claim) : Option Confirmed :=
  if same : claim.limit = none ∧ earlier.val.Same claim.mirror
  then some ⟨claim, (earlier.property.of_same same.2).of_mirror same.1⟩ else none

def confirm (certificate : Certificate) : Except String Confirmed :=
  match verdict : certificate.check with
  | none => pure ⟨certificate.claim, checker_is_sound certificate verdict⟩
  | some objection => throw objection.text

structure Tally where
  (confirmed rejected passedOver : Nat := 0)
  latest : Option Confirmed := none

def Tally.add (tally : Tally) (line : Nat) (parsed : Except String Json) : IO Tally := do
  if let .ok verdict := parsed >>= (·.getObjVal? "verdict") >>= Json.getStr? then
    if verdict = "refuted" ∨ verdict = "open" then return { tally with passedOver := tally.passedOver + 1 }
  let outcome : Except String Confirmed := do
    let json ← parsed
    -- A result of `policy prove` holds its certificate under this key.
    let certificate ← readCertificate ((json.getObjVal? "certificate").toOption.getD json)
    match tally.latest.filter (fun _ => certificate.mirrored) >>= (asMirrorOf · certificate.claim) with
    | some confirmed => pure confirmed
    | none => confirm certificate
  match outcome with
  | .ok claim =>
    IO.println s!"Line {line} is confirmed, {claim.val.text}"
    return { tally with confirmed := tally.confirmed + 1, latest := claim }
  | .error cause =>
    IO.println s!"Line {line} is NOT confirmed: {cause.take 300}"
    return { tally with rejected := tally.rejected + 1 }

def checkFile (path : String) : IO Tally := do
  let text ← IO.FS.readFile path
  let text := (text.dropPrefix "\uFEFF").toString
  if let whole@(.ok _) := Json.parse text then return ← Tally.add {} 1 whole
  let lines := ((text.splitOn "\n").zipIdx 1).filter (!·.1.all Char.isWhitespace)
  lines.foldlM (fun tally (line, number) => tally.add number (Json.parse line)) {}

def main (arguments : List String) : IO UInt32 := do
  let [path] := arguments | IO.eprintln "usage: lake exe check FILE"; return 1
  let tally ← checkFile path
  IO.println s!"Confirmed: {tally.confirmed}. Not confirmed: {tally.rejected}. \
    Passed over as refuted or open: {tally.passedOver}."
  return if tally.confirmed > 0 ∧ tally.rejected = 0 then 0 else 1
