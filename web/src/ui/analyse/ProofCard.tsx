import { type Challenge, challenge, closeProof, defend, proof, searchedShare } from "../../state/proof";
import { words } from "../../state/settings";
import { goTo, study } from "../../state/study";
import { Button, Buttons } from "../controls";
import { nameOf } from "../shown";

export function ProofCard() {
  const say = words.value;
  if (!proof.value) return null;
  const { attacker, challenges, question } = proof.value;
  const [first] = challenges;
  if (!first) {
    return (
      <section class="card guide" aria-label={say.findWin}>
        <p class="status" role="status">
          {say.seekingWin(attacker)}
        </p>
        <progress aria-label={say.findWin} value={searchedShare.value} />
        <Button label={say.stop} onClick={closeProof} />
      </section>
    );
  }
  const [firstNode, { tactic }] = first;
  const now = challenge.value;
  const [best] = now?.defences ?? [];
  const previous = now?.previous ?? null;
  return (
    <section class="card guide" aria-label={say.findWin}>
      <div role="status">
        <p class="status">{say.hasWin(attacker, tactic, nameOf)}</p>
        <p class="commentary">{now && commentary(now)}</p>
      </div>
      <Buttons>
        {now || question ? (
          <>
            <Button label={say.takeBack} disabled={previous === null} onClick={() => goTo(previous ?? firstNode)} />
            <Button label={say.bestDefence} look="primary" disabled={!best} onClick={() => best && defend(best)} />
          </>
        ) : (
          <Button label={say.backToProof} onClick={() => goTo(firstNode)} />
        )}
        <Button label={say.close} onClick={closeProof} />
      </Buttons>
    </section>
  );
}

function commentary({ point, plies, trap }: Challenge): string {
  const say = words.value;
  const { ending, toMove } = study.view.value;
  if (ending && plies === 1) return say.ending(ending);
  const invitation = say.defendNow(toMove, nameOf(point), (plies - 1) / 2);
  return trap ? `${say.trapped(nameOf(trap[0]), trap[1])} ${invitation}` : invitation;
}
