module github.com/objc/objc

go 1.26.0

require (
	github.com/blacktop/go-macho v1.1.298
	github.com/spf13/pflag v1.1.0
	github.com/stretchr/testify v1.12.1
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5
	golang.org/x/text v0.43.0
	golang.org/x/tools v0.53.0
	howett.net/plist v1.0.1
	pgregory.net/rapid v1.3.0
)

require (
	github.com/blacktop/go-dwarf v1.1.0 // indirect
	go.yaml.in/yaml/v3 v3.0.5 // indirect
	golang.org/x/mod v0.43.0 // indirect
	golang.org/x/sync v0.25.0 // indirect
)
