module github.com/objc/objc/browsers

go 1.26.0

ignore ./node_modules

replace github.com/objc/objc => ../

require (
	github.com/objc/objc v0.0.0
	github.com/stretchr/testify v1.12.1
)

require (
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5 // indirect
)
