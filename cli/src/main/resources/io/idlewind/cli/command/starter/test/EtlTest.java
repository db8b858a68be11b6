import io.idlewind.testkit.DagTester;
import java.util.List;
import org.junit.jupiter.api.Test;

class EtlTest {
    @Test
    void totalsTheOrdersOnceTheShopRecovers() {
        DagTester tester = DagTester.of(Etl.dag());
        tester.stub("extract").fails("the shop is down").returns(List.of(new Etl.Order("tea", 7)));

        tester.run().assertSucceeded().assertResult("total", 7);
    }
}
