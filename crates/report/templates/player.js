// Shows frames that were computed beforehand. It knows nothing of the game.
"use strict";

const MILLISECONDS_PER_MOVE = 550;

function startPlayer(player) {
  const traces = JSON.parse(player.querySelector("script").textContent);
  const [menu, table, caption, slider, counter] = [
    "select", ".stacks", "figcaption", "input", "output",
  ].map((selector) => player.querySelector(selector));
  const [back, play, next] = player.querySelectorAll("button");
  let trace, cards, shown, timer;

  const last = () => trace.frames.length - 1;
  const atEnd = () => shown === last() && trace.loops_to === null;

  function place(element, stack, level) {
    element.style.setProperty("--stack", stack);
    element.style.setProperty("--level", level);
  }

  function add(tag, text) {
    const element = table.appendChild(document.createElement(tag));
    element.textContent = text;
    return element;
  }

  function load() {
    pause();
    trace = traces[menu.selectedIndex];
    // There is a file for each game, and only that of the one on the screen is offered.
    const files = player.closest("section").querySelectorAll(".downloads > *");
    files.forEach((file, index) => (file.hidden = index !== menu.selectedIndex));
    const { stacks } = trace.frames[0];
    const everyStack = trace.frames.flatMap((frame) => frame.stacks);
    const height = everyStack.reduce((most, stack) => Math.max(most, stack.length), 0);
    table.replaceChildren();
    table.style.setProperty("--stacks", stacks.length);
    table.style.setProperty("--height", height);
    stacks.forEach((_, stack) => place(add("i", ""), stack, 0));
    cards = new Map([...new Set(everyStack.flat())].map((card) => [card, add("b", card)]));
    slider.max = last();
    show(0);
  }

  function show(index) {
    shown = index;
    const frame = trace.frames[index];
    frame.stacks.forEach((topFirst, stack) => {
      topFirst.forEach((card, depth) => place(cards.get(card), stack, topFirst.length - 1 - depth));
    });
    cards.forEach((element, card) => element.classList.toggle("highlight", card === frame.highlight));
    caption.textContent = frame.caption;
    const repeats = index === last() && !atEnd();
    counter.textContent = repeats ? `same as move ${trace.loops_to}` : `move ${index} of ${last()}`;
    slider.value = index;
    // A button that is truly disabled would drop the keyboard's focus.
    back.setAttribute("aria-disabled", index === 0);
    next.setAttribute("aria-disabled", atEnd());
    if (atEnd()) pause();
  }

  function advance() {
    if (!atEnd()) show((shown === last() ? trace.loops_to : shown) + 1);
  }

  function pause() {
    clearInterval(timer);
    timer = undefined;
    play.textContent = "Play";
  }

  function resume() {
    play.textContent = "Pause";
    timer = setInterval(advance, MILLISECONDS_PER_MOVE);
    if (atEnd()) show(0);
    else advance();
  }

  function catchUp() {
    if (trace === traces[menu.selectedIndex]) show(shown);
    else load();
  }

  menu.onchange = load;
  play.onclick = () => (timer === undefined ? resume() : pause());
  back.onclick = () => { pause(); show(Math.max(shown - 1, 0)); };
  next.onclick = () => { pause(); advance(); };
  slider.oninput = () => { pause(); show(slider.valueAsNumber); };
  // After the Back button a browser restores the menu and the slider, and fires no event for them.
  addEventListener("pageshow", () => setTimeout(catchUp));
  load();
}

document.querySelectorAll(".player").forEach(startPlayer);
