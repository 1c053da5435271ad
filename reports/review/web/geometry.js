// Unpacks meshes and poses, when they are first drawn.
"use strict";

/** @param {string} base64 */
function bytesOf(base64) {
  return new DataView(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)).buffer);
}

/**
 * The layout is that of store_mesh in drawing.cpp.
 * @param {string} id
 */
function unpackMesh(id) {
  const data = bytesOf(pageData("mesh-" + id));
  const [pointCount, triangleCount, coarse] = [0, 4, 8].map((at) => data.getUint32(at, true));
  const positions = new Float32Array(3 * pointCount);
  let at = 36;
  for (let i = 0; i < positions.length; i++, at += coarse ? 2 : 4) {
    const share = coarse ? data.getUint16(at, true) / 65535 : data.getFloat32(at, true);
    positions[i] = data.getFloat32(12 + 4 * (i % 3), true) + share * data.getFloat32(24 + 4 * (i % 3), true);
  }
  const wide = pointCount > 65535;
  const indices = new Uint32Array(3 * triangleCount).map((_, i) => (wide ? data.getUint32(at + 4 * i, true) : data.getUint16(at + 2 * i, true)));
  const geometry = new THREE.BufferGeometry().setAttribute("position", new THREE.BufferAttribute(positions, 3));
  if (triangleCount > 0) geometry.setIndex(new THREE.BufferAttribute(indices, 1));
  return geometry;
}

/**
 * @param {string} base64
 * @returns {number[][]} For each frame, a position and a quaternion.
 */
function unpackPoses(base64) {
  const numbers = Array.from(new Float32Array(bytesOf(base64).buffer));
  return Array.from({length: numbers.length / 7}, (_, frame) => numbers.slice(7 * frame, 7 * frame + 7));
}
