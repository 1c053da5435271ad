// Turns a view into three.js scenes.
"use strict";

const FAULT_COLOUR = 0xffd23f;
const STRIPES = "step(mod(gl_FragCoord.x + gl_FragCoord.y, 11.0), 2.5)";
// The patterns are in screen space, so that they read at any size, and without colour.
const LOOKS = {
  kept: {colour: 0x4f8fe0, pattern: "0.25", dashed: false},
  removed: {colour: 0xe8443a, pattern: STRIPES, dashed: true},
  flagged: {colour: 0xe8443a, pattern: STRIPES, dashed: true},
  added: {colour: 0x17a34a, pattern: "0.2 + 1.2 * step(length(mod(gl_FragCoord.xy, 8.0) - 4.0), 1.6)", dashed: false},
};

/**
 * Collision is tinted through the art, because a thin plate is usually inside it. Its edges are hidden by what is in front.
 * @param {ColliderView} collider
 */
function colliderObject(collider) {
  const group = new THREE.Group();
  if (!collider.mesh) return group;
  const look = LOOKS[collider.state];
  const geometry = unpackMesh(collider.mesh);
  if (!geometry.index) return group.add(new THREE.Points(geometry, new THREE.PointsMaterial({color: look.colour, size: 7, sizeAttenuation: false})));
  geometry.computeBoundingSphere();
  const fill = new THREE.ShaderMaterial({
    uniforms: {colour: {value: new THREE.Color(look.colour)}},
    vertexShader: `#include <clipping_planes_pars_vertex>
      void main() { vec4 mvPosition = modelViewMatrix * vec4(position, 1.0); gl_Position = projectionMatrix * mvPosition;
      #include <clipping_planes_vertex>
      }`,
    fragmentShader: `#include <clipping_planes_pars_fragment>
      uniform vec3 colour;
      void main() {
      #include <clipping_planes_fragment>
      gl_FragColor = vec4(colour, 0.1 + 0.3 * (${look.pattern})); }`,
    transparent: true, depthTest: false, clipping: true,
  });
  const dash = geometry.boundingSphere.radius / 25;
  const line = {color: look.colour, transparent: true};
  const edges = new THREE.LineSegments(new THREE.EdgesGeometry(geometry, 2),
    look.dashed ? new THREE.LineDashedMaterial({...line, dashSize: dash, gapSize: dash / 3}) : new THREE.LineBasicMaterial(line));
  return group.add(new THREE.Mesh(geometry, fill), edges.computeLineDistances());
}

/**
 * @param {any} geometry
 * @param {number} colour
 * @param {number} opacity
 */
function shaded(geometry, colour, opacity = 1) {
  return new THREE.Mesh(geometry, new THREE.MeshPhongMaterial({
    color: colour, flatShading: true, shininess: 0, side: THREE.DoubleSide, opacity, transparent: opacity < 1,
    // It is pushed back by a little more than the rounding of its points, so that an edge which lies on it does not flicker.
    polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 4, depthWrite: opacity === 1,
  }));
}

/**
 * @param {BodyView} body
 * @param {ColliderView[]} colliders
 * @param {number} place Bodies alternate between two tones.
 */
function bodyObject(body, colliders, place) {
  const group = new THREE.Group();
  if (body.art) group.add(shaded(unpackMesh(body.art), place % 2 ? 0x9fa8b8 : 0xc9bfae));
  for (const collider of colliders) group.add(colliderObject(collider));
  return group;
}

function litScene() {
  const sun = new THREE.DirectionalLight(0xffffff, 0.5);
  sun.position.set(0.35, 1, 0.65);
  return new THREE.Scene().add(new THREE.HemisphereLight(0xffffff, 0x60646c, 0.62), sun);
}

/**
 * Marks the fault, and returns its label.
 * @param {any} scene
 * @param {View["evidence"]} evidence
 */
function addEvidence(scene, evidence) {
  const bounds = new THREE.Box3().setFromObject(scene);
  const size = bounds.getSize(new THREE.Vector3()).length();
  const onTop = {color: FAULT_COLOUR, depthTest: false, transparent: true};
  const marks = new THREE.Group();
  if (evidence.spots) marks.add(new THREE.Points(unpackMesh(evidence.spots), new THREE.PointsMaterial({...onTop, size: 4, sizeAttenuation: false})));
  if (evidence.overlap) marks.add(new THREE.Mesh(unpackMesh(evidence.overlap), new THREE.MeshBasicMaterial({...onTop, opacity: 0.55})));
  const ends = evidence.line.map((point) => new THREE.Vector3(...point));
  for (const end of ends.length === 2 ? ends : []) {
    const stop = new THREE.Mesh(new THREE.CylinderBufferGeometry(size / 70, size / 70, size / 600, 16), new THREE.MeshBasicMaterial(onTop));
    stop.quaternion.setFromUnitVectors(new THREE.Vector3(0, 1, 0), ends[1].clone().sub(ends[0]).normalize());
    stop.position.copy(end);
    marks.add(stop);
  }
  if (ends.length === 2) marks.add(new THREE.Mesh(new THREE.TubeBufferGeometry(new THREE.LineCurve3(...ends), 1, size / 280), new THREE.MeshBasicMaterial(onTop)));
  marks.renderOrder = 1;
  scene.add(marks);
  const at = (ends.length > 0 ? new THREE.Box3().setFromPoints(ends) : marks.children.length > 0 ? new THREE.Box3().setFromObject(marks) : bounds).getCenter(new THREE.Vector3());
  return evidence.label ? [{text: evidence.label, at}] : [];
}

/**
 * @param {View} view
 * @param {Side | "both"} side
 * @param {string} caption
 * @returns {Pane}
 */
function stillPane(view, side, caption) {
  const scene = litScene();
  view.bodies.forEach((body, place) => {
    const after = body.after || [];
    const colliders = side === "both" ? body.before.concat(after.filter((c) => c.state === "added")) : side === "after" ? after : body.before;
    scene.add(bodyObject(body, colliders, place));
  });
  return {scene, caption: () => caption, labels: side === "after" ? [] : addEvidence(scene, view.evidence), seek: () => {}};
}

/**
 * @param {View} view
 * @param {Side} side
 * @param {Recording} recording
 * @returns {Pane}
 */
function replayPane(view, side, recording) {
  const scene = litScene();
  const actors = recording.actors.map((actor) => {
    const poses = unpackPoses(actor.poses);
    const object = actor.body === null
      ? shaded(new THREE.BoxBufferGeometry(...actor.size), poses.length > 1 ? FAULT_COLOUR : 0x7d8696, poses.length > 1 ? 1 : 0.55)
      : bodyObject(view.bodies[actor.body], view.bodies[actor.body][side] || [], actor.body);
    scene.add(object);
    return {object, poses};
  });
  return {
    scene,
    labels: [],
    caption(frame) {
      const past = recording.events.filter((event) => event.step <= frame).map((event) => event.what);
      const now = past.includes("tunnelled") ? "tunnelled" : past.pop();
      const title = view.replay && !view.replay.after ? view.replay.name : side === "before" ? "Before" : "After";
      return `${title}: ${recording.verdict}${now ? " · " + now : ""}`;
    },
    seek(frame) {
      for (const {object, poses} of actors) {
        const pose = poses[Math.min(frame, poses.length - 1)];
        object.position.fromArray(pose);
        object.quaternion.fromArray(pose, 3);
      }
    },
  };
}

/** @param {Pane} pane */
function disposePane(pane) {
  pane.scene.traverse((/** @type {any} */ object) => {
    if (object.geometry) object.geometry.dispose();
  });
}
