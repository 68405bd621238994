package example.shop;

import java.util.Optional;

/** What the shop takes in, and the payload of {@code order.paid}. */
public record Payment(String order, long cents, Optional<String> note) {}
