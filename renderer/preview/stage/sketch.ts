import * as three from 'three';
import { drawable } from './drawable';

type Stroke = 'lines' | 'buriedLines' | 'triangles' | 'dots';

const flat = { vertexColors: true, transparent: true, toneMapped: false, depthWrite: false, depthTest: false };
const dotSize = { value: 1 };

const MATERIALS: Record<Stroke, three.Material> = {
  buriedLines: new three.LineBasicMaterial({ ...flat, depthTest: true }),
  triangles: new three.MeshBasicMaterial({ ...flat, side: three.DoubleSide, forceSinglePass: true }),
  lines: new three.LineBasicMaterial(flat),
  dots: new three.ShaderMaterial({
    ...flat,
    uniforms: { dotSize },
    vertexShader: `
      uniform float dotSize;
      varying vec4 vColor;
      void main() {
        vColor = color;
        gl_PointSize = dotSize * color.a;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      varying vec4 vColor;
      void main() {
        float radius = 2.0 * length(gl_PointCoord - 0.5);
        vec3 color = mix(linearToOutputTexel(vColor).rgb, vec3(1.0), smoothstep(0.5, 0.65, radius));
        gl_FragColor = vec4(color * (1.0 - smoothstep(0.75, 0.9, radius)), 1.0 - smoothstep(0.9, 1.0, radius));
      }`,
  }),
};

export function setDotSize(pixels: number): void {
  dotSize.value = pixels;
}

/**
 * Lines, triangles and dots in the world, drawn over the model. Only `buriedLines` are hidden by it. A dot's alpha is
 * its size.
 */
export class Sketch {
  readonly group = new three.Group();
  readonly box = new three.Box3();
  private readonly strokes = new Map<Stroke, { positions: number[]; colors: number[] }>();
  private readonly geometries: three.BufferGeometry[] = [];
  private origin?: three.Vector3;

  add(stroke: Stroke, points: Iterable<three.Vector3>, { r, g, b }: three.Color, alpha = 1): void {
    const data = this.strokes.get(stroke) ?? { positions: [], colors: [] };
    this.strokes.set(stroke, data);
    for (const point of points) {
      if (Number.isFinite(point.lengthSq())) {
        this.origin ??= point.clone();
        this.box.expandByPoint(point);
      }
      const { x, y, z } = this.origin ?? point;
      data.positions.push(point.x - x, point.y - y, point.z - z);
      data.colors.push(r, g, b, alpha);
    }
  }

  /** Makes the objects of `group`. */
  finish(): this {
    for (const [stroke, { positions, colors }] of this.strokes) {
      if (!this.origin || !positions.length) continue;
      const geometry = new three.BufferGeometry()
        .setAttribute('position', new three.Float32BufferAttribute(positions, 3))
        .setAttribute('color', new three.Float32BufferAttribute(colors, 4));
      geometry.boundingSphere = new three.Sphere();
      const object = drawable(stroke === 'dots' ? 1 : stroke === 'triangles' ? 3 : 2, geometry, MATERIALS[stroke]);
      object.frustumCulled = false;
      object.renderOrder = Object.keys(MATERIALS).indexOf(stroke);
      object.position.copy(this.origin);
      this.group.add(object);
      this.geometries.push(geometry);
    }
    this.strokes.clear();
    return this;
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const geometry of this.geometries) geometry.dispose();
  }
}
