// Drawing the toolbar, and the outlines around what a tool points at or has taken.

const BUTTONS = ['See', 'Extract', 'Pages', 'Hover', 'Undo', 'Move'];
const BAR_STYLE = 'position: fixed; right: 12px; box-sizing: border-box; width: 440px; padding: 8px; border-radius: 10px; ' +
  'display: grid; grid-template-columns: repeat(6, 1fr); gap: 6px; background: #1f2430; color: #fff; direction: ltr; ' +
  'font: 13px/18px system-ui, sans-serif; box-shadow: 0 0 0 1px #fff6, 0 4px 14px #0006; pointer-events: auto; user-select: none;';
const LINE_STYLE = 'grid-column: 1 / -1; overflow: hidden; white-space: nowrap; text-overflow: ellipsis;';
const BUTTON_STYLE = 'padding: 6px 0; border-radius: 6px; text-align: center; cursor: pointer;';
const OUTLINE_STYLE = 'position: fixed; box-sizing: border-box; border: 2px solid #2563eb; background: #2563eb22;';
const ROW_STYLE = 'position: fixed; box-sizing: border-box; border: 2px solid #16a34a;';
const FIELD_STYLE = 'position: fixed; box-sizing: border-box; border: 1px dashed #15803d; background: #16a34a22;';

/** The runner keeps this the same in every frame. */
let toolbarState = {line: '', tool: '', note: '', place: '', miss: ''};

/** @type {{row: Element, parts: Element[]}[]} what the last `extract` takes from this frame */
let taken = [];

/** On this page, it has left the person's place for it to uncover a button; or they have put it where it is. */
let toolbarDodges = false, toolbarWasMoved = false;

const toolbarIsHigh = () => (toolbarState.place === 'top') !== toolbarDodges;

/** @type {(parent: Node, style: string, text?: string) => HTMLElement} styled in place, which no content policy forbids */
function addBox(parent, style, text = '') {
  const box = /** @type {HTMLElement} */ (document.createElementNS('http://www.w3.org/1999/xhtml', 'div'));
  box.style.cssText = style;
  box.textContent = text;
  return parent.appendChild(box);
}

const toolbarParts = once(() => {
  const host = addBox(new DocumentFragment(), 'all: initial !important; position: fixed !important; pointer-events: none !important;');
  const root = host.attachShadow({mode: 'closed'}), takenBoxes = addBox(root, '');
  const outline = addBox(root, 'display: none'), bar = addBox(root, BAR_STYLE);
  const line = addBox(bar, LINE_STYLE), buttons = BUTTONS.map(name => addBox(bar, BUTTON_STYLE, name));
  host.popover = 'manual';
  addBox(line, 'display: inline-block; width: 9px; height: 9px; margin-right: 7px; border-radius: 50%; background: #f43f5e');
  return {host, takenBoxes, outline, bar, buttons, words: addBox(line, 'display: inline')};
});

function placeToolbar() {
  Object.assign(toolbarParts().bar.style, {top: toolbarIsHigh() ? '12px' : '', bottom: toolbarIsHigh() ? '' : '12px'});
}

function toolbarCoversButton() {
  const bar = toolbarParts().bar.getBoundingClientRect();
  return selectAll('button, [type=submit], [type=button], [role=button]')
    .some(button => hasArea(overlap(button.getBoundingClientRect(), bar)) && isShown(button));
}

/** Only when the page has loaded or scrolled, so that it does not slip away between two of its own buttons. */
function dodgeButtons() {
  forgetPage();
  if (window !== top || toolbarWasMoved || !toolbarCoversButton()) return;
  toolbarDodges = !toolbarDodges;
  placeToolbar();
  if (toolbarCoversButton()) toolbarDodges = !toolbarDodges;
  placeToolbar();
}

/** Whatever came to the top layer last lies over the rest, so it is shown anew each time. */
function drawToolbar() {
  if (!document.body || (window !== top && !toolbarState.tool && !taken.length)) return;
  const {host, bar, buttons, words} = toolbarParts(), {line, tool, note, miss} = toolbarState;
  if (host.parentNode !== document.documentElement) document.documentElement.append(host);
  host.hidePopover();
  host.showPopover();
  bar.style.display = window === top ? 'grid' : 'none';
  placeToolbar();
  words.textContent = tool ? miss + TOOLS[tool].hint : note || line.trim().replace(/\n\s*/g, ' · ');
  words.style.color = tool && miss ? '#fbbf24' : '';
  bar.style.outline = tool && miss ? '2px solid #fbbf24' : '';
  for (const button of buttons) {
    button.style.background = button.textContent === tool ? '#2563eb' : '#3b4354';
    button.style.opacity = isOffered(button.textContent ?? '') ? '' : '0.45';
  }
}

/** @param {string} name Pages goes on from an Extract */
const isOffered = name => name !== 'Pages' || !!toolbarState.note;

/** @type {(element: Element, margin: number) => string} */
function placeAround(element, margin) {
  const {x, y, width, height} = element.getBoundingClientRect();
  return `left: ${x - margin}px; top: ${y - margin}px; width: ${width + 2 * margin}px; height: ${height + 2 * margin}px`;
}

function drawTaken() {
  const {takenBoxes} = toolbarParts();
  const inView = taken.filter(({row}) => row.getBoundingClientRect().bottom > 0 && row.getBoundingClientRect().top < innerHeight);
  const styles = inView.flatMap(({row, parts}) => [ROW_STYLE + placeAround(row, 1), ...parts.map(part => FIELD_STYLE + placeAround(part, 0))]);
  takenBoxes.replaceChildren();
  for (const style of styles) addBox(takenBoxes, style);
}

/** @param {Element | null} [element] */
function drawOutline(element) {
  toolbarParts().outline.style.cssText = element ? OUTLINE_STYLE + placeAround(element, 3) : 'display: none';
}

/** @param {typeof toolbarState} state */
function showToolbar(state) {
  if (toolbarState.note && !state.note) taken = [];
  const isMoved = state.place !== toolbarState.place;
  toolbarState = state;
  if (isMoved) toolbarDodges = false;
  drawTaken();
  if (!state.tool) drawOutline();
  drawToolbar();
  if (isMoved) dodgeButtons();
}

/**
 * By place, since behind a modal dialog the toolbar is inert and gets no events of its own.
 * @type {(event: MouseEvent) => string | undefined} a button's name, or '' for the rest of the bar
 */
function toolbarPartAt({clientX, clientY}) {
  /** @param {Element} part */
  const isHit = part => {
    const {left, right, top, bottom} = part.getBoundingClientRect();
    return clientX > left && clientX < right && clientY > top && clientY < bottom;
  };
  const {bar, buttons} = toolbarParts();
  return isHit(bar) ? buttons.find(isHit)?.textContent ?? '' : undefined;
}

/** @param {Partial<typeof toolbarState>} change */
function changeToolbar(change) {
  showToolbar({...toolbarState, ...change});
  tell(change);
}

/** @param {string} tool */
const chooseTool = tool => changeToolbar({tool, miss: ''});

function moveToolbar() {
  const place = toolbarIsHigh() ? '' : 'top';
  toolbarWasMoved = true;
  toolbarDodges = false;
  changeToolbar({place});
}

/** @param {string} name */
function pressToolbar(name) {
  if (TOOLS[name] && isOffered(name)) chooseTool(name === toolbarState.tool ? '' : name);
  if (name === 'Undo') {
    restsOn = undefined;
    tell({undo: true});
  }
  if (name === 'Move') moveToolbar();
  drawToolbar();
}
