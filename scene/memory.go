package scene

import (
	"fmt"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/scree2d/scree/ecs"
)

// What the process takes, in bytes, once it steps.
const (
	bytesPerBody  = 1024 // with one shape
	bytesPerShape = 512
	bytesPerPoint = 96
)

// reserve refuses bodies that memory cannot hold, since Go cannot recover once it has run out.
func (b *builder) reserve(bodies int64, colliders []ecs.Collider) error {
	each := int64(bytesPerBody + bytesPerShape*max(len(colliders)-1, 0))
	for _, c := range colliders {
		each += int64(bytesPerPoint * max(len(c.Shape.Points())-1, 0))
	}
	const stride = 16 << 20 // the system is asked once in this many bytes, and so never for a small scene
	need := b.reserved + bodies*each
	if need/stride > b.reserved/stride && !hasMemory(need) {
		return fmt.Errorf("with these %d bodies the scene needs about %.3g GiB of memory, which is more than this process may have; ask for fewer", bodies, float64(need)/(1<<30))
	}
	b.reserved = need
	return nil
}

func hasMemory(bytes int64) bool {
	for _, source := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if limit, err := source(); err == nil && uint64(bytes) > limit {
			return false
		}
	}
	return canMap(bytes)
}
