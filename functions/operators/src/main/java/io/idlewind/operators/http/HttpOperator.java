package io.idlewind.operators.http;

import static java.util.Objects.requireNonNullElse;

import io.idlewind.api.Aliases;
import io.idlewind.api.Code;
import io.idlewind.api.CodeTree;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Operator;
import io.idlewind.api.Outcome;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.api.hook.Request;
import io.idlewind.operators.call.Functions;
import io.idlewind.operators.call.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Doc("Sends a request to a web service and returns the text of the response.")
@Aliases("SimpleHttpOperator")
public record HttpOperator(
        @Doc(Call.ENDPOINT) @Templated @Nullable Code endpoint,
        @Doc("The HTTP method.") @Default("POST") String method,

        @Doc("The query of a GET; otherwise the body. A map is sent as a form, or as JSON if Content-Type says so.")
        @Templated
        @Nullable
        CodeTree data,

        @Doc(Call.HEADERS) @Default("{}") @Templated Map<String, Code> headers,

        @Doc(
                "Gets each response, and returns the endpoint, data or headers of the next page, or nothing. The other functions and the result then see a list.")
        @Nullable
        FunctionRef paginationFunction,

        @Doc("Gets the response, and fails the task by returning false.") @Nullable
        FunctionRef responseCheck,

        @Doc("Gets the response, and returns the task's result.") @Nullable
        FunctionRef responseFilter,

        @Doc(Call.OPTIONS) @Default("{}") Map<String, Object> extraOptions,
        @Doc(Call.KWARGS) @Default("{}") Map<String, Object> requestKwargs,
        @Doc(Call.CONN_ID) @Default("http_default") String httpConnId,

        @Doc("Whether to write the response to the log.") @Default("false")
        boolean logResponse)
        implements Operator<Object> {

    public HttpOperator {
        Call.validate(extraOptions, requestKwargs);
    }

    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        Call first = new Call(
                method,
                requireNonNullElse(endpoint, Code.of("")),
                data == null ? null : data.value(),
                headers,
                extraOptions,
                requestKwargs);
        List<Answer> pages = new ArrayList<>(List.of(send(task, first)));
        while (paginationFunction != null) {
            Object next = Functions.call(
                    task, paginationFunction, List.of(pages.getLast().attributes()), Map.of());
            Optional<Outcome<Object>> ending = Functions.ending(next);
            if (ending.isPresent()) {
                return ending.get();
            } else if (!Functions.isTrue(next)) {
                break;
            } else if (next instanceof Map<?, ?> changes) {
                pages.add(send(task, first.next(changes)));
            } else {
                return Outcome.failed("pagination_function must return a map, or nothing");
            }
        }
        if (responseCheck != null) {
            Outcome<Object> verdict = given(responseCheck, pages).asSensor(task);
            if (!(verdict instanceof Outcome.Success)) {
                return verdict instanceof Outcome.Waiting
                        ? Outcome.failed("response_check refused the response")
                        : verdict;
            }
        }
        return responseFilter == null
                ? Outcome.success(oneOrAll(pages, Answer::text))
                : given(responseFilter, pages).asTask(task);
    }

    private Answer send(TaskContext task, Call call) {
        HttpSession http = new HttpSession(task, httpConnId, call.extraOptions());
        Request request = call.request();
        Answer answer = http.check(request, http.exchange(request));
        task.log().info(request + " answered " + answer.status() + (logResponse ? ":\n" + answer.text() : ""));
        return answer;
    }

    private Invocation given(FunctionRef function, List<Answer> pages) {
        return new Invocation(function, List.of(oneOrAll(pages, Answer::attributes)), Map.of(), Map.of(), false);
    }

    private Object oneOrAll(List<Answer> pages, Function<Answer, Object> view) {
        return paginationFunction == null
                ? view.apply(pages.getFirst())
                : pages.stream().map(view).toList();
    }
}
