// Package structure holds the black-box tests of the CLS, LST, CAT, IMG, LOAD, INIT and PRO rules of docs/rules.md.
package structure
