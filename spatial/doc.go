// Package spatial is geometry in the plane: vectors, shapes and their mass,
// ballistics, and a grid. It knows nothing of entities. Units are SI, y is up,
// angles are radians counter-clockwise, and every machine gives the same bits.
// Bad values give errors that wrap [ErrInvalid].
//
// # By task
//
//   - Points, directions and regions: [Vec], [V], [Polar], [Rect].
//   - Make a shape: [Circle], [Capsule], [Box], [Polygon], [Segment].
//   - Terrain and containers: [Chain], [Loop].
//   - A concave body: [Decompose].
//   - Place or round a shape: [Shape.Translated], [Shape.Rotated], [Shape.Rounded].
//   - Learn why a shape is bad: [Shape.Err], [ErrShape].
//   - Weigh and measure it: [Shape.MassProperties], [Shape.Bounds].
//   - Draw or store it: [Shape.Kind], [Shape.Points], [Shape.AllPoints], [Shape.Radius], [ShapeOf].
//   - Aim a projectile: [LaunchByApex], [LaunchBySpeed].
//   - Find what is near what, without a world: [Grid].
package spatial
