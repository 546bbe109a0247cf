package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

// A value is a vector of bits, or its complement. AVX2 has no instruction for
// "not", and De Morgan's laws make do without one.
type value struct {
	register reg.VecVirtual
	inverted bool
}

func (v value) not() value { return value{v.register, !v.inverted} }

// A compiler emits the instructions for Go functions of bitwise logic.
type compiler struct {
	functions map[string]*ast.FuncDecl
	emitted   map[[2]value]value // each conjunction is computed once
}

func parseFunctions(path string) (map[string]*ast.FuncDecl, error) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	functions := map[string]*ast.FuncDecl{}
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			functions[function.Name.Name] = function
		}
	}
	return functions, nil
}

// call inlines a function whose body is definitions and then a return.
func (c *compiler) call(name string, arguments []value) value {
	function, scope := c.functions[name], map[string]value{}
	for i, parameter := range function.Type.Params.List[0].Names {
		scope[parameter.Name] = arguments[i]
	}
	body := function.Body.List
	for _, statement := range body[:len(body)-1] {
		definition := statement.(*ast.AssignStmt)
		for i, name := range definition.Lhs {
			scope[types.ExprString(name)] = c.evaluate(definition.Rhs[i], scope)
		}
	}
	return c.evaluate(body[len(body)-1].(*ast.ReturnStmt).Results[0], scope)
}

func (c *compiler) evaluate(expression ast.Expr, scope map[string]value) value {
	switch e := ast.Unparen(expression).(type) {
	case *ast.Ident:
		return scope[e.Name]
	case *ast.CallExpr:
		var arguments []value
		for _, argument := range e.Args {
			arguments = append(arguments, c.evaluate(argument, scope))
		}
		return c.call(types.ExprString(e.Fun), arguments)
	case *ast.UnaryExpr:
		if e.Op == token.XOR {
			return c.evaluate(e.X, scope).not()
		}
	case *ast.BinaryExpr:
		switch x, y := c.evaluate(e.X, scope), c.evaluate(e.Y, scope); e.Op {
		case token.AND:
			return c.and(x, y)
		case token.AND_NOT:
			return c.and(x, y.not())
		case token.OR:
			return c.or(x, y)
		}
	}
	log.Fatalf("cannot compile %s", types.ExprString(expression))
	return value{}
}

func (c *compiler) or(x, y value) value { return c.and(x.not(), y.not()).not() }

func (c *compiler) and(x, y value) value {
	if known, ok := c.emitted[[2]value{x, y}]; ok {
		return known
	}
	result := value{register: build.YMM(), inverted: x.inverted && y.inverted}
	switch {
	case result.inverted:
		build.VPOR(x.register, y.register, result.register)
	case x.inverted:
		build.VPANDN(y.register, x.register, result.register)
	case y.inverted:
		build.VPANDN(x.register, y.register, result.register)
	default:
		build.VPAND(x.register, y.register, result.register)
	}
	c.emitted[[2]value{x, y}] = result
	return result
}
