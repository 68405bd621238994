package io.hermes.crds.report;

/**
 * Something that is wrong.
 *
 * @param reason one CamelCase word, as in a Kubernetes condition
 * @param message what was found, and what to do
 */
public record Trouble(String reason, String message) {
    /** The reason of a pod that the store refuses. */
    public static final String STORE_OWNED_BY_ANOTHER = "StoreOwnedByAnother";

    /** The reason of a pod whose store does not answer. */
    public static final String DATABASE_UNREACHABLE = "DatabaseUnreachable";

    /** Whether it keeps a pod from using the store at all. */
    public static boolean isOfTheStore(Trouble trouble) {
        return trouble.reason.equals(DATABASE_UNREACHABLE) || trouble.reason.equals(STORE_OWNED_BY_ANOTHER);
    }
}
