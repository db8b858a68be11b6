package io.idlewind.operators.http;

import io.idlewind.api.Code;
import io.idlewind.api.CodeTree;
import io.idlewind.api.Default;
import io.idlewind.api.Doc;
import io.idlewind.api.FunctionRef;
import io.idlewind.api.Outcome;
import io.idlewind.api.Sensor;
import io.idlewind.api.TaskContext;
import io.idlewind.api.Templated;
import io.idlewind.api.hook.Request;
import io.idlewind.operators.call.Invocation;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("Waits until a web service stops answering 404, and its response passes a check.")
public record HttpSensor(
        @Doc(Call.ENDPOINT) @Templated Code endpoint,
        @Doc(Call.CONN_ID) @Default("http_default") String httpConnId,
        @Doc("The HTTP method.") @Default("GET") String method,

        @Doc("The query of a GET; otherwise the body.") @Templated @Nullable
        CodeTree requestParams,

        @Doc(Call.KWARGS) @Default("{}") Map<String, Object> requestKwargs,
        @Doc(Call.HEADERS) @Default("{}") @Templated Map<String, Code> headers,

        @Doc("The error statuses, or their first digits, that mean not yet. Any other fails the try.")
        @Default("[\"404\"]")
        List<String> responseErrorCodesAllowlist,

        @Doc("Gets the response, and says whether the wait is over.") @Nullable
        FunctionRef responseCheck,

        @Doc(Call.OPTIONS) @Default("{}") Map<String, Object> extraOptions)
        implements Sensor<Object> {

    public HttpSensor {
        Call.validate(extraOptions, requestKwargs);
    }

    @Override
    public Outcome<Object> run(TaskContext task) throws Exception {
        Object data = requestParams == null ? null : requestParams.value();
        Request request = new Call(method, endpoint, data, headers, extraOptions, requestKwargs).request();
        HttpSession http = new HttpSession(task, httpConnId, extraOptions);
        Answer answer = http.exchange(request);
        task.log().info(request + " answered " + answer.status());
        if (http.isRefusal(answer)
                && responseErrorCodesAllowlist.stream().anyMatch(String.valueOf(answer.status())::startsWith)) {
            return Outcome.notYet();
        }
        http.check(request, answer);
        return responseCheck == null
                ? Outcome.done()
                : new Invocation(responseCheck, List.of(answer.attributes()), Map.of(), Map.of(), false).asSensor(task);
    }
}
