// Command collector is the OpenTelemetry Collector's own OTLP receiver on a loopback address. It prints a line for
// each log record that it accepts. It is a module of its own, to keep the Collector out of the product's.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"

	"go.opentelemetry.io/collector/component/componenttest"
	"go.opentelemetry.io/collector/confmap"
	"go.opentelemetry.io/collector/consumer"
	"go.opentelemetry.io/collector/pdata/plog"
	"go.opentelemetry.io/collector/receiver/otlpreceiver"
	"go.opentelemetry.io/collector/receiver/receivertest"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func printRecords(_ context.Context, logs plog.Logs) error {
	for _, resource := range logs.ResourceLogs().All() {
		for _, scope := range resource.ScopeLogs().All() {
			for _, record := range scope.LogRecords().All() {
				must(0, json.NewEncoder(os.Stdout).Encode(map[string]any{
					"resource": resource.Resource().Attributes().AsRaw(), "attributes": record.Attributes().AsRaw(),
					"name": record.EventName(), "time": record.Timestamp().AsTime(), "body": record.Body().Str(),
				}))
			}
		}
	}
	return nil
}

func main() {
	ctx, factory := context.Background(), otlpreceiver.NewFactory()
	config := factory.CreateDefaultConfig()
	must(0, confmap.NewFromStringMap(map[string]any{"protocols::http::endpoint": os.Args[1]}).Unmarshal(config))
	receiver := must(factory.CreateLogs(ctx, receivertest.NewNopSettings(factory.Type()), config, must(consumer.NewLogs(printRecords))))
	must(0, receiver.Start(ctx, componenttest.NewNopHost()))
	log.Print("ready")
	select {}
}
