package main

import (
	"errors"
	"strconv"
	"strings"
	"text/scanner"
)

// A node is a list, a word or a string.
type node struct {
	list []node
	word string
	text *string
}

func parse(source string) ([]node, error) {
	var s scanner.Scanner
	s.Init(strings.NewReader(source))
	open := [][]node{nil} // the lists that have not been closed
	for token := s.Scan(); token != scanner.EOF; token = s.Scan() {
		n := node{word: s.TokenText()}
		switch token {
		case '(':
			open = append(open, nil)
			continue
		case ')':
			if len(open) == 1 {
				return nil, errors.New(s.Position.String() + ": unexpected )")
			}
			n, open = node{list: open[len(open)-1]}, open[:len(open)-1]
		case scanner.String:
			text, err := strconv.Unquote(n.word)
			if err != nil {
				return nil, err
			}
			n = node{text: &text}
		}
		open[len(open)-1] = append(open[len(open)-1], n)
	}
	if len(open) > 1 {
		return nil, errors.New("missing )")
	}
	return open[0], nil
}
