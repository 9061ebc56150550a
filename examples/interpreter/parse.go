package main

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/objc/objc"
)

// A node is a word, a list, or else a constant.
type node struct {
	word     string
	sel      selector // the word's, made once so that no call looks up a name
	list     []node   // not nil, even if it is empty
	constant any
}

func word(text string) node { return node{word: text, sel: objc.NewScriptSel[method](text)} }

func parse(source string) (program []node, err error) {
	var s scanner.Scanner
	s.Init(strings.NewReader(source))
	s.Error = func(_ *scanner.Scanner, text string) { err = fmt.Errorf("%v: %s", s.Pos(), text) }
	open := [][]node{nil} // the lists that have not been closed
	for token := s.Scan(); token != scanner.EOF && err == nil; token = s.Scan() {
		var n node
		switch text := s.TokenText(); token {
		case '(':
			open = append(open, []node{})
			continue
		case ')':
			if len(open) == 1 {
				return nil, fmt.Errorf("%v: unexpected )", s.Position)
			}
			n.list, open = open[len(open)-1], open[:len(open)-1]
		case scanner.String:
			n.constant, err = strconv.Unquote(text)
		case scanner.Int:
			n.constant, err = strconv.Atoi(text)
		default:
			n = word(text)
		}
		open[len(open)-1] = append(open[len(open)-1], n)
	}
	if len(open) > 1 {
		return nil, cmp.Or(err, errors.New("missing )"))
	}
	return open[0], err
}
