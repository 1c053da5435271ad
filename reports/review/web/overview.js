// Draws a whole level, scene or mesh file, with its findings marked.
"use strict";

const MOST_SEEN_THROUGH = 40;  // With more bodies than this, tinting collision through the art only makes a fog.
const MOST_EDGES = 400000;  // For one shape, over all of its placements.
const MOST_PINS = 150;

/**
 * The indices of the placed bodies that a finding applies to.
 * @param {Mark} mark
 * @param {Overview} overview
 */
function bodiesOf(mark, overview) {
  if (mark.body !== null) return mark.body < overview.placed.length ? [mark.body] : [];
  return overview.placed.flatMap((body, index) => (body.solid && mark.shapes.includes(body.shape) ? [index] : []));
}

/**
 * @param {any} geometry
 * @param {any} material
 * @param {any[]} matrices
 */
function instanced(geometry, material, matrices) {
  const mesh = new THREE.InstancedMesh(geometry, material, matrices.length);
  matrices.forEach((matrix, i) => mesh.setMatrixAt(i, matrix));
  mesh.frustumCulled = false;
  return mesh;
}

/**
 * One geometry that has the points of `geometry` once for each matrix.
 * @param {any} geometry
 * @param {any[]} matrices
 */
function repeated(geometry, matrices) {
  const points = geometry.attributes.position;
  const all = new Float32Array(points.array.length * matrices.length);
  const point = new THREE.Vector3();
  matrices.forEach((matrix, copy) => {
    for (let i = 0; i < points.count; i++) point.fromBufferAttribute(points, i).applyMatrix4(matrix).toArray(all, 3 * (copy * points.count + i));
  });
  return new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(all, 3));
}

/**
 * @param {any} geometry Of one collider.
 * @param {any[]} matrices
 * @param {number} color
 * @param {boolean} showsThrough
 */
function placedCollider(geometry, matrices, color, showsThrough) {
  const group = new THREE.Group();
  if (matrices.length === 0) return group;
  if (!geometry.index) return group.add(new THREE.Points(repeated(geometry, matrices), new THREE.PointsMaterial({color, size: 7, sizeAttenuation: false})));
  const fill = new THREE.MeshBasicMaterial({color, transparent: true, opacity: 0.22, depthWrite: false, depthTest: !showsThrough});
  group.add(instanced(geometry, fill, matrices));
  const edges = new THREE.EdgesGeometry(geometry, 2);
  if (edges.attributes.position.count / 2 * matrices.length > MOST_EDGES) return group;
  return group.add(new THREE.LineSegments(repeated(edges, matrices), new THREE.LineBasicMaterial({color})));
}

/**
 * What to frame. A sky dome, a landscape or one stray prop must not shrink the rest of a level to a dot.
 * @param {any[]} boxes
 * @param {Set<number>} flagged
 */
function framedBounds(boxes, flagged) {
  const drawn = boxes.filter((box) => !box.isEmpty());
  const bounds = new THREE.Box3();
  if (drawn.length <= MOST_SEEN_THROUGH) return drawn.reduce((all, box) => all.union(box), bounds);
  const outliers = Math.ceil(drawn.length / 25);
  for (const axis of ["x", "y", "z"]) {
    bounds.min[axis] = drawn.map((box) => box.min[axis]).sort((a, b) => a - b)[outliers];
    bounds.max[axis] = drawn.map((box) => box.max[axis]).sort((a, b) => b - a)[outliers];
  }
  for (const body of flagged) {
    if (!boxes[body].isEmpty()) bounds.expandByPoint(boxes[body].getCenter(new THREE.Vector3()));
  }
  return bounds;
}

/**
 * @param {Overview} overview
 * @param {Mark[]} marks
 * @param {Map<string, Item>} itemsById
 * @returns {Pane}
 */
function overviewPane(overview, marks, itemsById) {
  const numbers = new Float32Array(bytesOf(overview.matrices).buffer);
  const matrices = overview.placed.map((_, i) => new THREE.Matrix4().fromArray(numbers, 16 * i));
  const shapes = overview.shapes.map((shape) => {
    const art = shape.art ? unpackMesh(shape.art) : null;
    const colliders = shape.colliders.flatMap((collider) => (collider.mesh ? [unpackMesh(collider.mesh)] : []));
    const box = new THREE.Box3();
    for (const geometry of art ? [art, ...colliders] : colliders) box.union(new THREE.Box3().setFromBufferAttribute(geometry.attributes.position));
    return {art, colliders, box, bodies: /** @type {number[]} */ ([])};
  });
  overview.placed.forEach((body, index) => shapes[body.shape].bodies.push(index));
  const boxes = overview.placed.map((body, i) => shapes[body.shape].box.clone().applyMatrix4(matrices[i]));
  const marked = marks.map((mark) => bodiesOf(mark, overview));
  const flagged = new Set(marked.flat());
  const bounds = framedBounds(boxes, flagged);

  const scene = litScene();
  const isSmall = overview.placed.length <= MOST_SEEN_THROUGH;
  const isSky = (/** @type {number} */ body) => !isSmall && boxes[body].containsBox(bounds) && !flagged.has(body);
  shapes.forEach(({art, colliders, bodies}, place) => {
    const matricesOf = (/** @type {(body: number) => boolean} */ test) => bodies.filter((body) => !isSky(body) && test(body)).map((body) => matrices[body]);
    if (art) scene.add(instanced(art, shaded(art, place % 2 ? 0x9fa8b8 : 0xc9bfae).material, matricesOf(() => true)));
    for (const collider of colliders) {
      scene.add(placedCollider(collider, matricesOf((body) => overview.placed[body].solid && !flagged.has(body)), LOOKS.kept.colour, isSmall));
      scene.add(placedCollider(collider, matricesOf((body) => flagged.has(body)), LOOKS.flagged.colour, true));
    }
  });
  // Every finding gets one pin before any gets a second.
  const pins = marked.flatMap((bodies, mark) => bodies.map((body, turn) => ({mark, body, turn}))).sort((a, b) => a.turn - b.turn);
  const labels = pins.filter(({body}) => !boxes[body].isEmpty()).slice(0, MOST_PINS)
    .map(({mark, body}) => ({text: String(mark + 1), at: boxes[body].getCenter(new THREE.Vector3()), link: itemsById.get(marks[mark].item)}));
  return {scene, bounds, boxes, labels, caption: () => "", seek: () => {}};
}
