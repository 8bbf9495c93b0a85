package scene

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/scree2d/scree/ecs"
	"github.com/scree2d/scree/internal/format/document"
	"github.com/scree2d/scree/systems"
)

// beside returns the path of a file that the scene names, and lists it among its Files.
func (b *builder) beside(name string) string {
	if name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")); !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(b.name), name)
	}
	b.Files = append(b.Files, name)
	return name
}

// startFrom makes the scene of a snapshot, whose stages, if it had any, give way to the file's.
func (b *builder) startFrom(f *file, root *document.Node) error {
	for _, item := range root.Items {
		if !slices.Contains(strings.Fields("$schema version description parameters from seed dt steps stages measure view"), item.Key) {
			b.Fail(int(item.Line), "%s cannot go with from, since the snapshot has its own; change what it has in a stage", item.Key)
		}
	}
	b.within(root, "dt", f.Dt, systems.MinStep, systems.MaxStep)
	saved, err := os.Open(b.beside(f.From))
	if err == nil {
		defer func() { _ = saved.Close() }()
		err = b.adopt(saved)
	}
	if err != nil {
		return &document.Fault{Line: int(root.Get("from").Line), Message: fmt.Sprintf("from needs a snapshot, as scree run --save writes: %v", err)}
	}
	b.law, b.named, b.thorough = b.Sim.Config().ContactLaw, map[string]ecs.Entity{}, false
	b.world.Each(func(c ecs.Chunk) {
		names, has := b.labels.Name.Column(c)
		for i, name := range names {
			if has[i] {
				b.named[name] = c.Entity[i]
			}
		}
	})
	plan := b.plan
	plan.Dt, plan.Steps, plan.Seed, plan.Stages, plan.Progress = cmp.Or(f.Dt, plan.Dt), f.steps(), b.options.Seed.Or(uint64(f.Seed)), nil, progress{}
	b.Dt, b.Steps, f.Measure.Region, f.View = plan.Dt, int(plan.Steps), cmp.Or(f.Measure.Region, plan.Measure.Region), cmp.Or(f.View, plan.View)
	return nil
}
