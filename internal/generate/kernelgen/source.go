package main

import (
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
)

// A source is the type-checked package.
type source struct {
	fset      *token.FileSet
	info      *types.Info
	sizes     types.Sizes // amd64 and arm64 lay out structs alike
	functions map[types.Object]*ast.FuncDecl
	kernels   []*ast.FuncDecl
}

func load(dir string) (*source, error) {
	context := build.Default
	context.BuildTags = []string{"formulas", "purego"}
	pkg, err := context.ImportDir(dir, 0)
	if err != nil {
		return nil, err
	}
	src := &source{
		fset: token.NewFileSet(),
		info: &types.Info{
			Types:      map[ast.Expr]types.TypeAndValue{},
			Defs:       map[*ast.Ident]types.Object{},
			Uses:       map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		},
		sizes:     types.SizesFor("gc", "amd64"),
		functions: map[types.Object]*ast.FuncDecl{},
	}
	var files []*ast.File
	for _, name := range pkg.GoFiles {
		if strings.HasPrefix(name, "generated_") {
			continue
		}
		file, err := parser.ParseFile(src.fset, filepath.Join(dir, name), nil, parser.ParseComments)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	if err := src.check(files); err != nil {
		return nil, err
	}
	for _, file := range files {
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Body != nil && src.inFormulaFile(fn.Pos()) {
				src.functions[src.info.Defs[fn.Name]] = fn
				if isKernel(fn) {
					src.kernels = append(src.kernels, fn)
				}
			}
		}
	}
	return src, nil
}

// check reports errors in formula files only, since the others may use what is yet to be generated.
func (s *source) check(files []*ast.File) error {
	var faults []error
	config := types.Config{
		Importer: mathImporter{s.fset},
		Sizes:    s.sizes,
		Error: func(err error) {
			var fault types.Error
			if !errors.As(err, &fault) || s.inFormulaFile(fault.Pos) {
				faults = append(faults, err)
			}
		},
	}
	// Check returns the first error, which config.Error has judged already.
	_, _ = config.Check("kernel", s.fset, files, s.info)
	return errors.Join(faults...)
}

// mathImporter loads package math, for its constants. Formulas need no other package,
// so the rest are left empty.
type mathImporter struct{ fset *token.FileSet }

func (m mathImporter) Import(path string) (*types.Package, error) {
	if path == "math" {
		return importer.ForCompiler(m.fset, "source", nil).Import(path)
	}
	pkg := types.NewPackage(path, filepath.Base(path))
	pkg.MarkComplete()
	return pkg, nil
}

func (s *source) inFormulaFile(pos token.Pos) bool {
	return strings.HasPrefix(filepath.Base(s.fset.Position(pos).Filename), "formula_")
}

func isKernel(fn *ast.FuncDecl) bool {
	return fn.Doc != nil && slices.ContainsFunc(fn.Doc.List, func(c *ast.Comment) bool {
		return strings.TrimSpace(c.Text) == "//scree:kernel"
	})
}

// A refusal says where a formula leaves the language. The tracer panics with one, and trace returns it.
type refusal struct {
	at     token.Position
	reason string
}

func (r refusal) Error() string { return fmt.Sprintf("%s: %s", r.at, r.reason) }
