/**
 * Finds what overlaps, is cut off or scrolls sideways on the page as it is now laid out.
 *
 * It looks at pieces: each line of text, each control, each picture and each board. Under a modal dialog only the
 * dialog's pieces count. A board is one piece, since its squares have a size setting of their own.
 */
(() => {
  /** Rounding makes neighbours share up to a pixel. */
  const SLACK = 1.5;
  /** Text that is already as large as doubled body text need not grow. */
  const LARGE_PX = 32;
  const BOARD = "[role=grid]";
  const DRAWING = `${BOARD}, [role=img], svg, .sample[aria-hidden], [aria-hidden] .sample, button.sample`;
  const CONTROL = "button, .button, input, select, textarea, progress, [role=progressbar]";
  const PIECE = `${BOARD}, ${CONTROL}, img, svg.icon`;
  const pen = document.createElement("canvas").getContext("2d");
  /** By the window's width, and then by element. */
  const usualSizes = {};
  const [everShown, everLost, everScrolled] = [new Set(), new Set(), new Set()];
  let styles;

  const styleOf = (element) =>
    styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const isClear = (colour) => /^rgba\(.*, 0\)$|\/ 0\)$/.test(colour);
  const isOpaque = (colour) => !/^rgba|\//.test(colour);
  const scrolls = (overflow) => overflow === "auto" || overflow === "scroll";
  const isRelated = (a, b) => a.contains(b) || b.contains(a);
  const hasArea = (box) => box.right - box.left > SLACK && box.bottom - box.top > SLACK;
  const leavesAcross = (box, room) => box.left < room.left - SLACK || box.right > room.right + SLACK;
  const leavesDown = (box, room) => box.top < room.top - SLACK || box.bottom > room.bottom + SLACK;

  const common = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });

  function nameOf(element) {
    const own = element.id ? `#${element.id}` : [element.localName, ...element.classList].join(".");
    const landmark = !element.id && element.parentElement?.closest("[id]");
    return landmark ? `#${landmark.id} ${own}` : own;
  }

  function describe({ element, text }) {
    const words = (text ?? element.ariaLabel ?? element.textContent).trim().slice(0, 24);
    return `${nameOf(element)} “${words}”`;
  }

  /** The boxes that hold an element, from the inside out. A positioned element escapes some of its ancestors. */
  function holdersOf(element) {
    const holders = [];
    let position = "static";
    for (let one = element; one !== document.documentElement; one = one.parentElement) {
      const style = styleOf(one);
      const holdsFixed = style.transform !== "none" || /paint|layout|strict|content/.test(style.contain);
      const escapes = position === "fixed" || (position === "absolute" && style.position === "static");
      if (style.display === "contents" || (escapes && !holdsFixed)) continue;
      holders.push(one);
      position = style.position;
      if (one.matches(":modal")) break;
    }
    return holders;
  }

  function isShown(element) {
    if (styleOf(element).display === "contents") return isShown(element.parentElement);
    return element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  }

  /** Words that are only for screen readers are clipped to nothing. */
  const isOnlySpoken = (element) => styleOf(element).clipPath === "inset(50%)";

  /** A line's box is as tall as its font's tallest letters. This is the part that the text inks. */
  function linesOf(node, style) {
    const range = new Range();
    range.selectNodeContents(node);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const ink = pen.measureText(node.data);
    return [...range.getClientRects()].map(({ left, right, top, bottom }) => ({
      left,
      right,
      top: top + ink.fontBoundingBoxAscent - ink.actualBoundingBoxAscent,
      bottom: bottom - ink.fontBoundingBoxDescent + ink.actualBoundingBoxDescent,
    }));
  }

  function collect(element, pieces) {
    const style = styleOf(element);
    if (style.display === "none" || isOnlySpoken(element)) return pieces;
    const shown = isShown(element);
    if (shown && element.matches(PIECE))
      pieces.push({
        element,
        boxes: [element.getBoundingClientRect()],
        holders: holdersOf(element).slice(1),
      });
    if (element.matches(`${DRAWING}, select, textarea`)) return pieces;
    const isFolded = element.matches("details:not([open])");
    for (const node of element.childNodes) {
      if (node instanceof Element) collect(node, pieces);
      else if (node instanceof Text && node.data.trim() && shown && !isFolded && !isClear(style.color))
        pieces.push({ element, text: node.data, boxes: linesOf(node, style), holders: holdersOf(element) });
    }
    return pieces;
  }

  function insideOf(element) {
    const { left, top } = element.getBoundingClientRect();
    const [x, y] = [left + element.clientLeft, top + element.clientTop];
    return { left: x, top: y, right: x + element.clientWidth, bottom: y + element.clientHeight };
  }

  /** How a box treats what is too big for it, across and down. The body's overflow is the window's. */
  function overflowOf(element) {
    const { overflowX, overflowY, contain, display } = styleOf(element);
    if (element === document.body || display === "inline") return ["visible", "visible"];
    const isContained = /paint|strict|content/.test(contain);
    return [overflowX, overflowY].map((way) => (way === "visible" && isContained ? "clip" : way));
  }

  function isDrawnAsBox(element) {
    const style = styleOf(element);
    if (element === document.body || style.display === "inline") return false;
    return !isClear(style.backgroundColor) || Number.parseFloat(style.borderLeftWidth) > 0;
  }

  /** Phones draw no scrollbar, so the sign is a shadow that scrolls away, or a fading edge. */
  function showsThereIsMore(scroller) {
    const { backgroundAttachment, maskImage } = styleOf(scroller);
    return backgroundAttachment.includes("local") || maskImage !== "none";
  }

  /** Follows one box out through its holders. Returns the part that is in view. */
  function checkHolders(piece, box, report) {
    let [reach, inView] = [box, box];
    let isInFlow = piece.text || !/absolute|fixed/.test(styleOf(piece.element).position);
    const isBoard = piece.element.matches(BOARD);
    for (const holder of piece.holders) {
      const [across, down] = overflowOf(holder);
      const room = across === "visible" && down === "visible" ? null : insideOf(holder);
      const name = nameOf(holder);
      if (room) {
        // A board that is larger than the screen is meant to be panned, and so is text whose columns must line up.
        const mayPan = holder.querySelector(BOARD) || holder.matches("pre");
        if (across !== "visible" && leavesAcross(reach, room) && !(mayPan && (isBoard || scrolls(across))))
          report(
            scrolls(across) ? "sideways" : "clipped",
            scrolls(across) ? name : `${describe(piece)} by ${name}`,
          );
        if (down !== "visible" && leavesDown(reach, room) && !(mayPan && (isBoard || scrolls(down)))) {
          const isAboveTheTop = reach.top + holder.scrollTop < room.top - SLACK;
          const isTooLow = piece.text && box.bottom - box.top > holder.clientHeight;
          if (!scrolls(down) || isAboveTheTop || isTooLow) report("clipped", `${describe(piece)} by ${name}`);
          else if (!showsThereIsMore(holder)) report("no sign of more", name);
        }
        inView = common(inView, room);
        // From here out, what matters is that the holder itself can be reached.
        reach = hasArea(common(reach, room)) ? common(reach, room) : room;
      } else if (isInFlow && isDrawnAsBox(holder)) {
        const edge = holder.getBoundingClientRect();
        if (leavesAcross(reach, edge) || leavesDown(reach, edge))
          report("spills", `${describe(piece)} from ${name}`);
      }
      isInFlow &&= !/absolute|fixed/.test(styleOf(holder).position);
    }
    const page = document.documentElement;
    const isPinned =
      pinOf(piece, /fixed/) ||
      [page, document.body].some((one) => /hidden|clip/.test(styleOf(one).overflowY));
    const [top, bottom] = isPinned ? [0, innerHeight] : [-scrollY, page.scrollHeight - scrollY];
    const screen = { left: -scrollX, right: page.clientWidth - scrollX, top, bottom };
    if (leavesAcross(reach, screen) || leavesDown(reach, screen)) report("off the screen", describe(piece));
    return inView;
  }

  const pinOf = ({ element, holders }, kinds) =>
    [element, ...holders].find((one) => kinds.test(styleOf(one).position));

  /** A list's chosen option and a field's placeholder are not in the document, so they are measured. */
  function checkField(piece, report) {
    const { element } = piece;
    const words =
      element.selectedOptions?.[0]?.text ??
      (element.matches("input:placeholder-shown") && element.placeholder);
    if (!words) return;
    const style = styleOf(element);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const room =
      element.clientWidth - Number.parseFloat(style.paddingLeft) - Number.parseFloat(style.paddingRight);
    if (pen.measureText(words).width > room + SLACK) report("clipped", describe({ element, text: words }));
  }

  /** Whether `upper` may lie over `lower`: it is an open menu, or it stays put while `lower` scrolls out from under it. */
  function mayCover(upper, lower, menus) {
    if (menus.some((menu) => menu.contains(upper.element) && !menu.contains(lower.element))) return true;
    const pin = pinOf(upper, /sticky|fixed/);
    if (!pin || pin.contains(lower.element)) return false;
    const scroller = lower.holders.find((one) => scrolls(overflowOf(one)[1]) && one.contains(pin));
    const { scrollHeight, clientHeight } = scroller ?? document.documentElement;
    return scrollHeight > clientHeight && (scroller || !pinOf(lower, /fixed/));
  }

  /** A radio button or a file's field is stretched over its own label, and a slider over its own chart. */
  function isFaceOf(control, other) {
    const { element } = control;
    return (
      element.matches("input") &&
      styleOf(element).position === "absolute" &&
      element.parentElement.contains(other.element)
    );
  }

  function checkOverlaps(pieces, menus, report) {
    const boxes = pieces.flatMap((piece) => piece.inView.map((box) => ({ box, piece })));
    boxes.sort((a, b) => a.box.top - b.box.top);
    for (const [index, { box, piece: a }] of boxes.entries())
      for (let next = index + 1; boxes[next]?.box.top < box.bottom; next++) {
        const b = boxes[next].piece;
        if (a === b || !hasArea(common(box, boxes[next].box))) continue;
        const isPart = (whole, part) =>
          !whole.text && (whole.element.contains(part.element) || isFaceOf(whole, part));
        if (isPart(a, b) || isPart(b, a) || mayCover(a, b, menus) || mayCover(b, a, menus)) continue;
        report("overlap", `${describe(a)} and ${describe(b)}`);
      }
  }

  /** A card with nothing at that spot can still hide what is under it. */
  function checkHidden(piece, menus, report) {
    for (const { left, right, top, bottom } of piece.inView) {
      const element = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      if (!element || isRelated(element, piece.element) || !isOpaque(styleOf(element).backgroundColor))
        continue;
      if (!isShown(element)) continue;
      const isIgnoredByPointer =
        styleOf(piece.element).pointerEvents === "none" || piece.element.closest("[inert]");
      if (!isIgnoredByPointer && !mayCover({ element, holders: holdersOf(element) }, piece, menus))
        report("overlap", `${describe(piece)} under ${nameOf(element)}`);
    }
  }

  function checkGrowth({ element, text }, scale, report) {
    if (!text && !element.matches("select, textarea, input:is(:not([type]), [type=number], [type=date])"))
      return;
    const size = Number.parseFloat(styleOf(element).fontSize);
    if (scale === 1) usualSizes[innerWidth].set(element, size);
    else if (size < Math.min(usualSizes[innerWidth].get(element) * scale, LARGE_PX) - 0.5)
      report(
        "does not grow",
        `${nameOf(element)}, from ${usualSizes[innerWidth].get(element)} px to ${size} px`,
      );
  }

  /**
   * Lists in `window.changedParts` what may have another verdict from axe-core than it has had: what is shown or
   * scrolls for the first time, and each control that has lost a part, which may have been its name.
   */
  function noteChanges(shown, scrollers) {
    const lost = [...everShown].filter((one) => !shown.has(one) && !everLost.has(one));
    const changed = [
      ...[...shown].filter((one) => !everShown.has(one)),
      ...scrollers.filter((one) => !everScrolled.has(one)),
      ...lost.map((one) => one.closest("a, button, label, summary, th, h1, h2, h3")),
    ];
    window.changedParts = changed.filter((one) => one?.isConnected && isShown(one));
    for (const one of shown) everShown.add(one);
    for (const one of lost) everLost.add(one);
    for (const one of scrollers) everScrolled.add(one);
  }

  /**
   * @param {number} scale The size of the browser's text. Growth is judged against the call with 1 at this width.
   * @returns Each fault's kind, and what has it.
   */
  window.findLayoutFaults = (scale) => {
    styles = new Map();
    usualSizes[innerWidth] ??= new Map();
    const faults = new Map();
    const report = (kind, what) => faults.set(`${kind}: ${what}`, [kind, what]);
    const top = document.activeElement.closest(":modal") ?? [...document.querySelectorAll(":modal")].at(-1);
    const pieces = collect(top ?? document.body, []).filter(({ boxes }) => boxes.some(hasArea));
    const menus = [...document.querySelectorAll("[aria-expanded=true][aria-controls]")]
      .map((button) => document.getElementById(button.getAttribute("aria-controls")))
      .filter((menu) => /absolute|fixed/.test(styleOf(menu).position));
    const page = document.documentElement;
    if (page.scrollWidth > page.clientWidth) report("sideways", "the page");
    for (const piece of pieces) {
      const parts = piece.boxes.filter(hasArea).map((box) => checkHolders(piece, box, report));
      piece.inView = parts.filter(hasArea);
      checkField(piece, report);
      checkHidden(piece, menus, report);
      checkGrowth(piece, scale, report);
    }
    checkOverlaps(pieces, menus, report);
    const scrollers = [...new Set(pieces.flatMap(({ holders }) => holders))].filter(
      (one) =>
        overflowOf(one).some(scrolls) &&
        (one.scrollHeight > one.clientHeight || one.scrollWidth > one.clientWidth),
    );
    noteChanges(new Set(pieces.map(({ element }) => element)), scrollers);
    return [...faults.values()];
  };
})();
