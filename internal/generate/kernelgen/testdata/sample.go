package kernel

type Shape struct{ HalfX, HalfY Floats }

type Softness struct{ Bias, Mass float32 }

type Wide struct{ First, Second, Third Motion }

type SampleBatch struct {
	Count, First int32
	Hits, Always uint32
	Scale        float32
	A, B         Ints
	X, Y, Z      Floats
	Shape        Shape
	Points       [2]Shape
}

type SamplePass struct {
	H       float32
	Soft    Softness
	Bodies  []Body
	Facings []Facing
	Wides   []Wide
}
