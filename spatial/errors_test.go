package spatial_test

import (
	"errors"
	"testing"

	"github.com/scree2d/scree/spatial"
)

func TestABadShapeIsAnInvalidValue(t *testing.T) {
	if err := spatial.Circle(-1).Err(); !errors.Is(err, spatial.ErrShape) || !errors.Is(err, spatial.ErrInvalid) {
		t.Errorf("%v does not wrap both", err)
	}
}
