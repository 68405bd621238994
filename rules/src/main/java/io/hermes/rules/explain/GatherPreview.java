package io.hermes.rules.explain;

import io.hermes.crds.route.Gather;
import io.hermes.rules.engine.Group;
import io.hermes.rules.engine.Run;
import io.hermes.rules.event.Event;
import io.hermes.rules.event.Scope;
import io.hermes.rules.match.Route;
import io.hermes.rules.template.TemplateException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What can be said of one event of a route that gathers, without knowing the others. */
public final class GatherPreview {
    private static final Pattern READS_EVENTS = Pattern.compile("(?<![\\w.])events\\b");

    private GatherPreview() {}

    /** When a group closes and what it then does, as in "until it has been quiet for 2s, or …". */
    public static String closing(Gather gather) {
        List<String> ends = new ArrayList<>();
        if (!gather.all().isEmpty()) {
            ends.add("has " + String.join(" and ", gather.all()));
        }
        if (gather.quiet() != null) {
            ends.add("has been quiet for " + gather.quiet());
        }
        ends.add("has " + gather.maxSize() + " members");
        return "until its group " + String.join(", ", ends) + " or is " + gather.atMost() + " old"
                + switch (Group.onTimeout(gather)) {
                    case Run -> "";
                    case Dead -> "; a group that times out is dead";
                    case Cancel -> "; a group that times out is cancelled";
                };
    }

    /** Takes the previews for a group of just this event. What fails or is skipped for want of the others is left open. */
    static List<Preview> of(Route route, Event event, List<Preview> alone) {
        try {
            var unused = route.gatherKey(Scope.of(event));
        } catch (TemplateException e) {
            return alone.stream()
                    .map(preview -> as(preview, Preview.Result.fails, "gather.key: " + e.getMessage()))
                    .toList();
        }
        List<Preview> previews = new ArrayList<>();
        boolean open = false;
        for (Preview preview : alone) {
            boolean needsOthers =
                    (preview.result() == Preview.Result.fails || preview.result() == Preview.Result.skipped)
                            && READS_EVENTS.matcher(preview.reason()).find();
            open |= needsOthers;
            previews.add(
                    needsOthers || (open && preview.result() == Preview.Result.blocked)
                            ? as(
                                    preview,
                                    Preview.Result.depends,
                                    "it needs the other events of its group; with this one alone, " + preview.reason())
                            : preview);
        }
        return previews;
    }

    private static Preview as(Preview preview, Preview.Result result, String reason) {
        return Preview.without(preview.name(), preview.executor(), preview.kind(), result, reason);
    }
}
