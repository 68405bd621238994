package io.hermes.rules.engine;

import io.hermes.rules.admit.Rules;
import io.hermes.rules.engine.Delivery.Order;
import io.hermes.rules.event.Budget;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Action;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The order that events with one key keep into a broker when their route has no {@code ordering}. A delivery takes its
 * place on arrival, waits for its turn only at the actions that go to a broker, and leaves after the last of them or
 * when it is dead.
 */
public record BrokerOrder(Rules rules, Route route) {
    /** The key that the action's message keeps its order by, or empty if it keeps none. */
    public String keyOf(Action action, Scope scope) {
        if (route.spec().ordering() != null || !goesToBroker(action)) {
            return "";
        }
        return key(route.isChain() ? brokerActions().get(0) : action, scope);
    }

    /** The queue that a delivery joins, if any. */
    @Nullable
    Order of(Delivery delivery, Supplier<Scope> scope) {
        Action own = route.action(delivery.task().action()).orElse(null);
        if (own == null || !(goesToBroker(own) || (route.isChain() && hasBrokerAfter(delivery)))) {
            return null;
        }
        List<Action> sharing = route.isChain() ? brokerActions() : List.of(own);
        Action first = sharing.get(0);
        String key = key(first, scope.get());
        if (key.isEmpty()) {
            return null;
        }
        // Routes share an executor's keys, but none makes the others wait for its delay or for its other actions.
        boolean direct = sharing.size() == 1
                && first.spec().delay() == null
                && first.spec().notBefore() == null
                && route.after().isEmpty()
                && (!route.isChain() || first.equals(route.actions().get(0)));
        long queue = direct
                ? Hashes.of("", route.executorOf(first), key)
                : Hashes.of(route.name(), route.isChain() ? "" : first.name(), key);
        return new Order(queue, null, goesToBroker(own) ? Order.Basis.BROKER : Order.Basis.BEFORE_BROKER);
    }

    /** Gives the next action of a chain the place that the chain has, unless it needs none any more. */
    Delivery handOn(Order order, Delivery next) {
        if (route.action(next.task().action()).filter(this::goesToBroker).isPresent()) {
            return next.withOrder(new Order(order.queue(), order.place(), Order.Basis.BROKER))
                    .blocked();
        }
        return hasBrokerAfter(next)
                ? next.withOrder(new Order(order.queue(), order.place(), Order.Basis.BEFORE_BROKER))
                : next;
    }

    /** Whether its chain has yet to run another action that goes to a broker. */
    boolean hasBrokerAfter(Delivery delivery) {
        if (!delivery.progress().continues()) {
            return false;
        }
        for (Action action : route.actions()) {
            if (!action.name().equals(delivery.task().action())
                    && !delivery.progress().has(action.name())
                    && goesToBroker(action)) {
                return true;
            }
        }
        return false;
    }

    boolean goesToBroker(Action action) {
        return rules.messageKey(route.executorOf(action)).isPresent();
    }

    private List<Action> brokerActions() {
        List<Action> found = new ArrayList<>(1);
        for (Action action : route.actions()) {
            if (goesToBroker(action)) {
                found.add(action);
            }
        }
        return found;
    }

    /** The message's key. The event's stands in where that is empty, or cannot be known yet, as when it reads a step. */
    private String key(Action action, Scope scope) {
        String key;
        try {
            key = rules.messageKey(route.executorOf(action)).orElseThrow().render(scope, action.params(false));
            scope.budget().spend(key.length() / Budget.CHARACTERS_A_STEP);
        } catch (TemplateException | Budget.ExceededException e) {
            key = "";
        }
        return key.isEmpty() ? scope.event().key() : key;
    }
}
