package io.hermes.cli.argo;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * What a trigger does.
 *
 * @param executor the executor's spec
 * @param action the action's params and body
 */
record Target(ObjectNode executor, ObjectNode action) {}
