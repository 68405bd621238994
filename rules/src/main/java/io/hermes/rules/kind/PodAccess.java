package io.hermes.rules.kind;

/** Something that belongs to a runtime's pod, and not to the resource that would use it. */
public enum PodAccess {
    /** Code runs with all that Hermes itself may do. */
    RIGHTS,
    /** A service lets it in as the pod, and not by a Secret that the resource names. */
    IDENTITY,
    /** It reads or writes the pod's files. */
    DISK
}
