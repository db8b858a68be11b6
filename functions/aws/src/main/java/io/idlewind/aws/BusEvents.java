package io.idlewind.aws;

import io.idlewind.engine.port.Events;
import software.amazon.awssdk.services.eventbridge.model.PutEventsRequestEntry;
import software.amazon.awssdk.services.eventbridge.model.PutEventsResultEntry;

/** Publishes to an EventBridge bus. An event's one resource is the stack, so that a rule can tell stacks apart. */
final class BusEvents implements Events {
    private static final String SOURCE = "idlewind";

    private final Clients clients;
    private final String bus;
    private final String stackArn;

    BusEvents(Clients clients, String bus, String stackArn) {
        this.clients = clients;
        this.bus = bus;
        this.stackArn = stackArn;
    }

    @Override
    public void publish(String type, String detail) {
        PutEventsRequestEntry event = PutEventsRequestEntry.builder()
                .eventBusName(bus)
                .source(SOURCE)
                .resources(stackArn)
                .detailType(type)
                .detail(detail)
                .build();
        for (PutEventsResultEntry result : clients.eventBridge()
                .putEvents(request -> request.entries(event))
                .entries()) {
            if (result.errorCode() != null) {
                throw new IllegalStateException(
                        "EventBridge refused an event: " + result.errorCode() + ": " + result.errorMessage());
            }
        }
    }
}
