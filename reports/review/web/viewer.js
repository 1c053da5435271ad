// The 3D view: one camera for all panes, the grid, the section plane and the replay's clock.
"use strict";

const REPLAY_SLOWDOWN = 4;  // A push is over in a third of a second.
const FIELD_OF_VIEW = 28;
const PIN_SIZE = 22;  // px
const MOST_SHRUNK = 5;  // A pane that would be this many times smaller than the other is enlarged.

/**
 * Beside a collider that is a hundred times too large, the fixed prop would be a dot.
 * @param {Pane} pane
 * @param {any} extent The pane's own bounds.
 * @param {any} bounds Those of all the panes.
 */
function enlargeIfTiny(pane, extent, bounds) {
  const [own, all] = [extent, bounds].map((box) => box.getSize(new THREE.Vector3()).length());
  if (!(own > 0 && all >= MOST_SHRUNK * own)) return false;
  const times = Math.floor(all / own);
  pane.scene.scale.setScalar(times);
  bounds.getCenter(pane.scene.position).addScaledVector(extent.getCenter(new THREE.Vector3()), -times);
  pane.scene.updateMatrixWorld(true);
  for (const label of pane.labels) label.at.applyMatrix4(pane.scene.matrixWorld);
  const caption = pane.caption;
  pane.caption = (frame) => `${caption(frame)}, shown ${times} times larger`;
  return true;
}

/**
 * Pins snap to a grid, one to a cell, so that none hides another.
 * @param {number} x
 * @param {number} y
 * @param {Set<string>} taken
 */
function freeCellNear(x, y, taken) {
  for (let turn = 0; ; turn++) {
    const radius = Math.sqrt(turn) / 2;
    const cell = [x / PIN_SIZE + radius * Math.cos(turn), y / PIN_SIZE + radius * Math.sin(turn)].map(Math.round);
    if (!taken.has(cell.join()) && taken.add(cell.join())) return cell.map((index) => index * PIN_SIZE);
  }
}

class Viewer {
  /** @param {WebGLRenderingContext} context */
  constructor(context) {
    this.renderer = new THREE.WebGLRenderer({canvas: byId("canvas"), context, alpha: true});
    this.renderer.setPixelRatio(window.devicePixelRatio);
    this.camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW);
    this.controls = new THREE.OrbitControls(this.camera, byId("canvas"));
    this.controls.enableKeys = false;
    this.controls.screenSpacePanning = true;
    this.controls.addEventListener("change", () => this.draw());
    /** @type {Pane[]} */
    this.panes = [];
    this.bounds = new THREE.Box3();
    this.home = new THREE.Vector3();
    this.frame = 0;
    this.lastFrame = 0;
    this.rate = 60;
    this.timer = 0;
    /** @type {string | null} Where the camera was put to fit the view; null once the user has moved it. */
    this.fitted = "home";
    this.controls.addEventListener("start", () => (this.fitted = null));
    new ResizeObserver(() => (this.fitted ? this.look(this.fitted) : this.draw())).observe(byId("picture"));
    byId("section-axis").onchange = byId("section").oninput = () => this.draw();
    byId("play").onclick = () => this.play(!this.timer);
    byId("scrub").oninput = () => {
      this.play(false);
      this.seek(Number(byId("scrub").value));
    };
  }

  clear() {
    this.play(false);
    this.panes.forEach(disposePane);
    this.panes = [];
    this.home.set(0.62, 0.42, 0.75);
    this.lastFrame = 0;
    byId("player").hidden = true;
  }

  /** @param {Pane} pane */
  showOverview(pane) {
    this.clear();
    this.panes = [pane];
    if (pane.labels.length > 0) this.home.setY(0.9);  // Pins are easier to tell apart from above.
    this.measure(false);
    this.look("home");
  }

  /** @param {number} body Its index in the overview that is shown. */
  zoomTo(body) {
    const boxes = this.panes.length > 0 ? this.panes[0].boxes : undefined;
    if (!boxes || boxes[body].isEmpty()) return;
    this.look("home", boxes[body].clone().expandByScalar(boxes[body].getSize(new THREE.Vector3()).length() / 4));
    this.fitted = null;
  }

  /**
   * @param {View | null} view
   * @param {Mode} mode
   */
  show(view, mode) {
    this.clear();
    const replay = view && mode === "replay" ? view.replay : null;
    byId("player").hidden = !replay;
    if (!view) return this.draw();
    if (replay) {
      this.panes = [replayPane(view, "before", replay.before), ...(replay.after ? [replayPane(view, "after", replay.after)] : [])];
      const actors = replay.before.actors.concat(replay.after ? replay.after.actors : []);
      this.lastFrame = Math.max(...actors.map((actor) => unpackPoses(actor.poses).length - 1));
      this.rate = replay.before.rate;
      byId("scrub").max = String(this.lastFrame);
      if (replay.name === "push") this.home.set(1, 0.22, 0.1);
    } else if (!view.bodies[0].after) {
      this.panes = [stillPane(view, "before", "")];
    } else {
      this.panes = mode === "overlay" ? [stillPane(view, "both", "Before and after")] : [stillPane(view, "before", "Before"), stillPane(view, "after", "After")];
    }
    if (!replay && view.evidence.line.length === 2) this.turnAcross(view.evidence.line);
    this.measure(!replay);
    this.look("home");
    this.seek(0);
    this.play(Boolean(replay));
  }

  /**
   * A measured line cannot be seen end on.
   * @param {number[][]} line
   */
  turnAcross(line) {
    const along = new THREE.Vector3(...line[1]).sub(new THREE.Vector3(...line[0])).normalize();
    const share = this.home.normalize().dot(along);
    if (Math.abs(share) > 0.5) this.home.addScaledVector(along, -share * 0.45);
  }

  /**
   * Finds the bounds of all that the panes show, and puts a grid under it in a unit that suits its size.
   * @param {boolean} mayEnlarge
   */
  measure(mayEnlarge) {
    const extents = this.panes.map((pane) => {
      if (pane.bounds) return pane.bounds;
      const extent = new THREE.Box3();
      for (const frame of [0, this.lastFrame]) {
        pane.seek(frame);
        pane.scene.updateMatrixWorld(true);
        extent.expandByObject(pane.scene);
      }
      return extent;
    });
    this.bounds = extents.reduce((all, extent) => all.union(extent), new THREE.Box3());
    if (this.bounds.isEmpty()) this.bounds.setFromCenterAndSize(new THREE.Vector3(), new THREE.Vector3(1, 1, 1));
    const size = Math.max(this.bounds.getSize(new THREE.Vector3()).length(), 1e-3);
    const unit = 10 ** Math.floor(Math.log10(size / 3));
    const squares = 2 * Math.ceil(0.6 * size / unit);
    byId("grid-size").textContent = `Grid: ${unit >= 1 ? unit + " m" : Number((unit * 100).toPrecision(1)) + " cm"}`;
    for (const [i, pane] of this.panes.entries()) {
      if (mayEnlarge && enlargeIfTiny(pane, extents[i], this.bounds)) continue;
      const grid = new THREE.GridHelper(squares * unit, squares, 0x888f9c, 0x888f9c);
      Object.assign(grid.material, {transparent: true, opacity: 0.3});
      this.bounds.getCenter(grid.position).setY(this.bounds.min.y);
      pane.scene.add(grid);
    }
  }

  /**
   * @param {string} from An axis, or "home".
   * @param {any} bounds What to frame.
   */
  look(from, bounds = this.bounds) {
    const sphere = bounds.getBoundingSphere(new THREE.Sphere());
    const direction = from === "home" ? this.home.clone().normalize() : new THREE.Vector3(Number(from === "x"), Number(from === "y"), Number(from === "z") + 1e-3);
    const aspect = byId("picture").clientWidth / Math.max(this.panes.length, 1) / byId("picture").clientHeight;
    const narrowest = Math.atan(Math.tan(THREE.Math.degToRad(FIELD_OF_VIEW / 2)) * Math.min(aspect || 1, 1));
    const distance = 1.02 * Math.max(sphere.radius, 1e-3) / Math.sin(narrowest);
    this.fitted = from;
    this.camera.position.copy(sphere.center).addScaledVector(direction.normalize(), distance);
    this.controls.target.copy(sphere.center);
    this.controls.update();
    this.draw();
  }

  /** @param {boolean} running */
  play(running) {
    window.clearInterval(this.timer);
    let tick = this.frame;
    const pause = this.rate / REPLAY_SLOWDOWN;  // A second on the last frame.
    const advance = () => {
      tick = tick < this.lastFrame + pause ? tick + 1 : 0;
      if (tick <= this.lastFrame) this.seek(tick);
    };
    this.timer = running ? window.setInterval(advance, 1000 * REPLAY_SLOWDOWN / this.rate) : 0;
    byId("play").textContent = running ? "Pause" : "Play";
  }

  /** @param {number} frame */
  seek(frame) {
    this.frame = frame;
    for (const pane of this.panes) pane.seek(frame);
    byId("scrub").value = String(frame);
    byId("clock").textContent = `${(frame / this.rate).toFixed(2)} s`;
    this.draw();
  }

  sectionPlanes() {
    const axis = byId("section-axis").value;
    byId("section").disabled = axis === "";
    if (axis === "") return [];
    const place = this.bounds.min.clone().lerp(this.bounds.max, Number(byId("section").value) / 100);
    return [new THREE.Plane(new THREE.Vector3().setComponent(Number(axis), -1), place.getComponent(Number(axis)))];
  }

  draw() {
    const {clientWidth, clientHeight: height} = byId("picture");
    const width = clientWidth / Math.max(this.panes.length, 1);
    this.renderer.setSize(clientWidth, height, false);
    this.renderer.clippingPlanes = this.sectionPlanes();
    this.renderer.setScissorTest(true);
    const distance = this.camera.position.distanceTo(this.controls.target) || 1;
    const span = this.bounds.getSize(new THREE.Vector3()).length();
    Object.assign(this.camera, {aspect: width / height, near: distance / 50, far: distance * 50 + span});
    this.camera.updateProjectionMatrix();
    const overlays = this.panes.length > 1 ? [make("span", "divider")] : [];
    this.panes.forEach((pane, i) => {
      this.renderer.setViewport(i * width, 0, width, height);
      this.renderer.setScissor(i * width, 0, width, height);
      this.renderer.render(pane.scene, this.camera);
      const caption = make("span", "caption", pane.caption(this.frame));
      caption.style.left = `${i * width}px`;
      if (caption.textContent) overlays.push(caption);
      const taken = new Set();
      for (const {text, at, link} of pane.labels) {
        const place = at.clone().project(this.camera);
        if (link && !(Math.max(Math.abs(place.x), Math.abs(place.y), Math.abs(place.z)) <= 1)) continue;
        const label = link ? linkTo(link, "pin", text) : make("span", "measure", text);
        if (link) label.title = `${link.rule}: ${link.body}`;
        const x = (i + 0.5 + (link ? place.x : THREE.Math.clamp(place.x, -0.6, 0.6)) / 2) * width;
        const y = (1 - place.y) / 2 * height;
        [label.style.left, label.style.top] = (link ? freeCellNear(x, y, taken) : [x, y]).map((pixels) => `${pixels}px`);
        overlays.push(label);
      }
    });
    byId("labels").replaceChildren(...overlays);
  }
}

/** Null where the browser has no WebGL. */
function openViewer() {
  const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
  const context = canvas.getContext("webgl", {antialias: true, preserveDrawingBuffer: true});
  return context ? new Viewer(context) : null;
}
